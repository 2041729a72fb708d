math_engine_add_test(reference_model SOURCES flow_test.cpp text_test.cpp
                     LIBRARIES math_engine_reference)
math_engine_unite(test_reference_model .)
