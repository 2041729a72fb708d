# Wide is internal to the library, so its one source file is built in.
find_package(PkgConfig REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmpxx)
math_engine_add_test(numeric
  SOURCES radau_test.cpp wide_test.cpp window_test.cpp ${PROJECT_SOURCE_DIR}/src/numeric/wide.cpp
  LIBRARIES PkgConfig::GMP PkgConfig::MPFR)
