file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
math_engine_add_test(check SOURCES ${sources} LIBRARIES math_engine_sheet)

# An engine whose spin decay understates its bound. It takes the rest from the real one.
add_library(overconfident_engine MODULE overconfident_engine.cpp)
math_engine_tool_options(overconfident_engine)
target_link_libraries(overconfident_engine PRIVATE math_engine)
target_link_options(overconfident_engine PRIVATE LINKER:--no-as-needed)

add_dependencies(test_check math-engine-verify overconfident_engine)
target_compile_definitions(test_check PRIVATE
  VERIFIER_PATH="$<TARGET_FILE:math-engine-verify>"
  OVERCONFIDENT_ENGINE_PATH="$<TARGET_FILE:overconfident_engine>")
