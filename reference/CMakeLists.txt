find_package(Boost 1.74 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET GLOBAL mpfr)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(math_engine_reference STATIC ${sources})
math_engine_tool_options(math_engine_reference)
target_include_directories(math_engine_reference PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(math_engine_reference PUBLIC Boost::headers PkgConfig::MPFR)
