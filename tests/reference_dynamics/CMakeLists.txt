math_engine_add_test(reference_dynamics SOURCES solver_test.cpp steps_test.cpp
                     LIBRARIES math_engine_oracles)
