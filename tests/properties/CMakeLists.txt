find_package(rapidcheck REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
math_engine_add_test(properties SOURCES ${sources}
                     LIBRARIES math_engine_linked_claims rapidcheck rapidcheck_gtest)
