# `./dev fuzz --self-test` builds these itself, with each fault. Here they get the usual warnings.
add_library(planted_faults_alone OBJECT one_function.c misreading.c)
target_compile_definitions(planted_faults_alone PRIVATE REAL_ENGINE="" MISREAD="/-")
math_engine_tool_options(planted_faults_alone)
