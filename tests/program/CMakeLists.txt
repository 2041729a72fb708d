if(TARGET math-engine)
  foreach(part results mistakes streams chart certify stiff)
    add_test(NAME program.${part} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${part}_test.py)
    set_tests_properties(program.${part} PROPERTIES
      ENVIRONMENT MATH_ENGINE_PROGRAM=$<TARGET_FILE:math-engine>)
  endforeach()
endif()
