file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_part(math_engine_study OBJECT SOURCES ${sources}
         LIBRARIES math_engine_model_file math_engine_oracles math_engine_runner UNITS .)
target_link_libraries(math-engine-verify PRIVATE math_engine_study)
