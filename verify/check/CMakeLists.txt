find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
find_library(LIBCSV_LIBRARY csv REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)

# The reading of users' files stands apart, for its tests and its fuzzer.
add_part(math_engine_sheet STATIC SOURCES header.cpp number.cpp records.cpp sheet.cpp text.cpp
         LIBRARIES ${LIBCSV_LIBRARY} ${ICU_LIBRARIES} fmt::fmt UNITS .)
target_include_directories(math_engine_sheet SYSTEM PUBLIC ${LIBCSV_INCLUDE_DIR} ${ICU_INCLUDE_DIRS})

add_part(math_engine_check OBJECT SOURCES command.cpp ledger.cpp row_judge.cpp table_file.cpp
         LIBRARIES math_engine_sheet math_engine_oracles math_engine_runner UNITS .)
target_link_libraries(math-engine-verify PRIVATE math_engine_check)
