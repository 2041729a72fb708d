find_package(ICU REQUIRED COMPONENTS uc)

add_part(math_engine_model_file STATIC SOURCES model_file.cpp
         LIBRARIES math_engine_framework math_engine_reference ICU::uc)
