# Libraries other than our engine, for `run --contract-only` to judge.
if(MATH_ENGINE_STATIC)
  return()
endif()

add_library(compatible_engine MODULE compatible_engine.cpp)
add_library(faulty_ensembles MODULE faulty_ensembles.cpp)
add_library(faulty_runs MODULE faulty_runs.cpp)
add_library(faulty_stops MODULE faulty_stops.cpp)
add_library(planted_faults OBJECT planted_faults.cpp)
set_target_properties(planted_faults PROPERTIES POSITION_INDEPENDENT_CODE ON)
foreach(wrapper compatible_engine faulty_ensembles faulty_runs faulty_stops planted_faults)
  math_engine_tool_options(${wrapper})
  target_compile_definitions(${wrapper} PRIVATE REAL_ENGINE="$<TARGET_FILE:math_engine>")
  target_link_libraries(${wrapper} PUBLIC ${CMAKE_DL_LIBS})
endforeach()

# The loader finds each function that these wrappers lack in the library that they are linked with.
foreach(wrapper compatible_engine faulty_ensembles faulty_runs faulty_stops)
  target_link_libraries(${wrapper} PRIVATE math_engine)
  target_link_options(${wrapper} PRIVATE LINKER:--no-as-needed)
endforeach()

# A library that exports the named functions and no other.
function(add_partial_engine name)
  list(TRANSFORM ARGN PREPEND math_engine_)
  file(CONFIGURE OUTPUT ${name}.map CONTENT "{ global: ${ARGN}; local: *; };\n")
  add_library(${name} MODULE)
  set(map ${CMAKE_CURRENT_BINARY_DIR}/${name}.map)
  target_link_libraries(${name} PRIVATE planted_faults)
  target_link_options(${name} PRIVATE LINKER:--version-script=${map})
  set_target_properties(${name} PROPERTIES LINK_DEPENDS ${map})
  add_dependencies(${name} math_engine)
endfunction()

add_partial_engine(only_cyclic cyclic_wrap_f64 cyclic_difference_f64)
add_partial_engine(only_linear motion_linear_evaluate_f64)
add_partial_engine(only_rigid rigid_integrator_step_f64)
add_partial_engine(only_second_order second_order_step_f64)
add_partial_engine(wrap_and_message cyclic_wrap_f64 last_error_message)

set(harness ${PROJECT_SOURCE_DIR}/tests/verifier)
foreach(class PlainEngine CompatibleEngine PartialEngines PlantedFaults)
  add_test(NAME implementations.${class} COMMAND python3 -B -m unittest implementations_test.${class}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(implementations.${class} PROPERTIES
    ENVIRONMENT "MATH_ENGINE_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${harness}")
endforeach()
