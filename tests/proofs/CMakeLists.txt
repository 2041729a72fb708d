math_engine_add_test(proofs SOURCES driver_test.cpp elementary_test.cpp
                     LIBRARIES math_engine_proof_driver PkgConfig::MPFR)
