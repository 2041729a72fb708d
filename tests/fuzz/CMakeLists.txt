# `./dev fuzz --self-test` builds this itself, with each fault. Here it gets the usual warnings.
add_library(planted_faults_alone OBJECT one_function.c)
math_engine_tool_options(planted_faults_alone)
