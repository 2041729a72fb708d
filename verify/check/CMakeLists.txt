find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
find_library(LIBCSV_LIBRARY csv REQUIRED)

# The reading of users' files stands apart, for its tests and its fuzzer.
add_part(math_engine_sheet STATIC SOURCES lines.cpp number.cpp records.cpp sheet.cpp
         LIBRARIES ${LIBCSV_LIBRARY})
target_include_directories(math_engine_sheet SYSTEM PUBLIC ${LIBCSV_INCLUDE_DIR})

add_part(math_engine_check OBJECT SOURCES command.cpp ledger.cpp
         LIBRARIES math_engine_sheet math_engine_oracles)
target_link_libraries(math-engine-verify PRIVATE math_engine_check)
