file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_part(math_engine_audit OBJECT SOURCES ${sources}
         LIBRARIES math_engine_model_file math_engine_sheet math_engine_runner UNITS .)
target_link_libraries(math-engine-verify PRIVATE math_engine_audit)
