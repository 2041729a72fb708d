# The verifier's own program with toy studies, and toy engines for it to judge.
add_executable(toy_verify toy_studies.cpp)
math_engine_tool_options(toy_verify)
target_link_libraries(toy_verify PRIVATE math_engine_program)

foreach(engine toy_engine toy_engine_lacking)
  add_library(${engine} MODULE toy_engine.cpp)
  math_engine_tool_options(${engine})
endforeach()
target_compile_definitions(toy_engine_lacking PRIVATE TOY_LACKS_SQUARE)
