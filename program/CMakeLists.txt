find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
find_library(LIBCSV_LIBRARY csv REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(math-engine ${sources})
set_target_properties(math-engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
math_engine_tool_options(math-engine)
target_include_directories(math-engine SYSTEM PRIVATE ${LIBCSV_INCLUDE_DIR})
target_link_libraries(math-engine PRIVATE
  math_engine CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json ICU::uc ${LIBCSV_LIBRARY})

# The parser of options runs once, and optimising it would double the time of this folder's build.
math_engine_unite(math-engine "[^o]")
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -O0)
