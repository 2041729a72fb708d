# Each NAME_fuzzer.cpp is the program fuzz_NAME, which `./dev fuzz` builds and runs. Only it and the
# engine are compiled by clang with sanitizers; the oracles come from this build as they are.
set(MATH_ENGINE_SANITIZED ${PROJECT_SOURCE_DIR}/build/fuzz/libmath_engine.so CACHE FILEPATH
    "The instrumented engine that the fuzzers load unless they are given another")

set_source_files_properties(subject.cpp PROPERTIES COMPILE_DEFINITIONS
  MATH_ENGINE_SANITIZED="${MATH_ENGINE_SANITIZED}")

file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS sources)
  string(REGEX REPLACE "(.*)_fuzzer.cpp" "fuzz_\\1" target ${source})
  add_executable(${target} EXCLUDE_FROM_ALL ${source})
  math_engine_tool_options(${target})
  target_link_libraries(${target} PRIVATE math_engine_oracles)
  # An instrumented library finds the sanitizers and libFuzzer's hooks in the program.
  target_link_options(${target} PRIVATE -rdynamic)
  if(NOT target STREQUAL fuzz_sheet)
    target_sources(${target} PRIVATE subject.cpp)
    # libFuzzer remembers few comparisons, and those of the target would crowd out the library's.
    target_compile_options(${target} PRIVATE -fno-sanitize-coverage=trace-cmp)
  endif()
  set_target_properties(${target} PROPERTIES
    CXX_COMPILER_LAUNCHER ${CMAKE_CURRENT_SOURCE_DIR}/with_clang.sh
    CXX_LINKER_LAUNCHER ${CMAKE_CURRENT_SOURCE_DIR}/with_clang.sh)
endforeach()

# The code under test here is the verifier's own, so it is compiled again with the instrumentation.
get_target_property(sheet_sources math_engine_sheet SOURCES)
list(TRANSFORM sheet_sources PREPEND ${PROJECT_SOURCE_DIR}/verify/check/)
target_sources(fuzz_sheet PRIVATE ${sheet_sources})
target_link_libraries(fuzz_sheet PRIVATE math_engine_sheet) # For what it links in turn.

# So is the reference's parser.
file(GLOB parser_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/reference/model/*.cpp)
target_sources(fuzz_model PRIVATE ${parser_sources})
