find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmpxx)

file(GLOB driver_sources CONFIGURE_DEPENDS driver/*.cpp)
add_library(math_engine_proof_driver STATIC ${driver_sources})
math_engine_tool_options(math_engine_proof_driver)

# Every other file here registers obligations, or helps one that does.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${driver_sources})
add_executable(math-engine-prove ${sources})
math_engine_tool_options(math-engine-prove)
target_include_directories(math-engine-prove PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(math-engine-prove PRIVATE
  math_engine_proof_driver math_engine_reference PkgConfig::GMP fmt::fmt nlohmann_json::nlohmann_json)
set_target_properties(math-engine-prove PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(elementary/coefficients.cpp tableaux/splittings.cpp
  tableaux/tableaux.cpp PROPERTIES COMPILE_DEFINITIONS MATH_ENGINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_source_files_properties(double_word/bounds.cpp PROPERTIES COMPILE_OPTIONS -O2)
