# Each public header must compile alone, and twice over, as C99 and as C++11.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/math_engine/*.h)
foreach(header IN LISTS headers)
  cmake_path(GET header STEM name)
  foreach(extension c cpp)
    file(CONFIGURE OUTPUT ${name}.${extension}
         CONTENT "#include <math_engine/${name}.h>\n#include <math_engine/${name}.h>\n")
    list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/${name}.${extension})
  endforeach()
endforeach()
add_library(headers_alone OBJECT ${sources})
math_engine_tool_options(headers_alone)
set_target_properties(headers_alone PROPERTIES CXX_STANDARD 11)
target_compile_options(headers_alone PRIVATE -pedantic -Werror -Wundef
  $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>)

add_executable(test_abi_layout layout.c)
math_engine_tool_options(test_abi_layout)
if(CMAKE_SIZEOF_VOID_P EQUAL 8)
  add_test(NAME abi.layout COMMAND test_abi_layout)
endif()

# An instrumented library imports its tool's runtime, and a static one has no dynamic symbols.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux"
   AND NOT MATH_ENGINE_STATIC AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize|coverage|profile")
  foreach(check exports imports)
    add_test(NAME abi.${check}
             COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/symbols.sh ${check} $<TARGET_FILE:math_engine>)
  endforeach()
endif()

if(TARGET math_engine_oracles)
  math_engine_add_test(abi SOURCES description_test.cpp LIBRARIES math_engine_oracles)
  target_compile_definitions(test_abi PRIVATE HEADERS="${PROJECT_SOURCE_DIR}/include/math_engine")
endif()
