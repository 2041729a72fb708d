add_test(NAME mutants.generator COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/generator_test.py
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(mutants.generator PROPERTIES
  ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/scripts/lib)
