foreach(part build generator score)
  add_test(NAME mutants.${part} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${part}_test.py
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(mutants.${part} PROPERTIES
    ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/scripts/lib)
endforeach()
