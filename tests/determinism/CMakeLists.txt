# `./dev determinism` runs the workload on many builds. Here it runs on this one, in several
# threads and floating-point settings.
find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS main.cpp ${PROJECT_SOURCE_DIR}/verify/workload/*.cpp)
add_executable(determinism_workload ${sources})
math_engine_tool_options(determinism_workload)
target_compile_definitions(determinism_workload PRIVATE WORKLOAD_LINKS_ENGINE)
target_link_libraries(determinism_workload PRIVATE math_engine Threads::Threads)
add_test(NAME determinism.threads_and_settings COMMAND determinism_workload)
