# A second implementation of the core, motion and dynamics headers; docs/implementing.md describes it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(plain_engine SHARED ${sources})
math_engine_compile_options(plain_engine)
target_include_directories(plain_engine PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(plain_engine PRIVATE MATH_ENGINE_BUILDING)
set_target_properties(plain_engine PROPERTIES
  CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
