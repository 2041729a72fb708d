file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
math_engine_add_test(check SOURCES ${sources} LIBRARIES math_engine_sheet)

# Engines with a faulty spin decay. They take the rest from the real one.
foreach(engine fragile_engine overconfident_engine)
  add_library(${engine} MODULE ${engine}.cpp)
  math_engine_tool_options(${engine})
  target_link_libraries(${engine} PRIVATE math_engine ${CMAKE_DL_LIBS})
  target_link_options(${engine} PRIVATE LINKER:--no-as-needed)
endforeach()

add_dependencies(test_check math-engine-verify fragile_engine overconfident_engine)
target_compile_definitions(test_check PRIVATE
  VERIFIER_PATH="$<TARGET_FILE:math-engine-verify>"
  FRAGILE_ENGINE_PATH="$<TARGET_FILE:fragile_engine>"
  OVERCONFIDENT_ENGINE_PATH="$<TARGET_FILE:overconfident_engine>")
