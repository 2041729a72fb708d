find_package(Boost 1.74 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET GLOBAL mpfr)

# Arb is part of FLINT 3. Beside FLINT 2 it is a library of its own, which Debian calls flint-arb.
find_library(FLINT_LIBRARY flint REQUIRED)
find_path(ARB_INCLUDE_DIR NAMES flint/arb.h arb.h REQUIRED)
if(NOT EXISTS ${ARB_INCLUDE_DIR}/flint/arb.h)
  find_library(ARB_LIBRARY NAMES flint-arb arb REQUIRED)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(math_engine_reference STATIC ${sources})
math_engine_tool_options(math_engine_reference)
math_engine_unite(math_engine_reference "dynamics/|ode/" model/)
target_include_directories(math_engine_reference PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(math_engine_reference SYSTEM PRIVATE ${ARB_INCLUDE_DIR})
target_link_libraries(math_engine_reference PUBLIC Boost::headers PkgConfig::MPFR
                      PRIVATE ${ARB_LIBRARY} ${FLINT_LIBRARY})
