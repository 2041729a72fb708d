file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
math_engine_add_test(queries SOURCES ${sources} LIBRARIES math_engine_oracles)
target_compile_definitions(test_queries PRIVATE ENGINE_PATH="$<TARGET_FILE:math_engine>")
