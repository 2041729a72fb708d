# The verifier's own program with toy studies, and toy engines for it to judge.
add_executable(toy_verify toy_studies.cpp toy_tiers.cpp)
math_engine_tool_options(toy_verify)
target_link_libraries(toy_verify PRIVATE math_engine_program)

foreach(engine toy_engine toy_engine_lacking toy_engine_partial)
  add_library(${engine} MODULE toy_engine.cpp)
  math_engine_tool_options(${engine})
endforeach()
target_compile_definitions(toy_engine_lacking PRIVATE TOY_LACKS_SQUARE)
target_compile_definitions(toy_engine_partial PRIVATE TOY_HAS_ONLY_SQUARE)

math_engine_add_test(verifier SOURCES parts_test.cpp LIBRARIES math_engine_runner)

set(modules audit run tiers crashes own_files damaged_reports merge_compare renderings first_page)
if(NOT MATH_ENGINE_STATIC)
  include(FaultyEngines.cmake)
  list(APPEND modules faulty_engines study)
endif()
foreach(module IN LISTS modules)
  add_test(NAME verifier.${module} COMMAND python3 -B -m unittest ${module}_test
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(verifier.${module} PROPERTIES
    ENVIRONMENT MATH_ENGINE_BUILD=${PROJECT_BINARY_DIR})
endforeach()
