# Wide is internal to the library, so its one source file is built in.
math_engine_add_test(numeric
  SOURCES wide_test.cpp window_test.cpp ${PROJECT_SOURCE_DIR}/src/numeric/wide.cpp
  LIBRARIES PkgConfig::MPFR)
