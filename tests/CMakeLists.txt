find_package(GTest REQUIRED)
include(GoogleTest)

file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(precompiled_gtest OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
math_engine_tool_options(precompiled_gtest)
target_link_libraries(precompiled_gtest PRIVATE GTest::gtest_main)
target_precompile_headers(precompiled_gtest PRIVATE <gtest/gtest.h> <cmath> <functional> <span>)

# math_engine_add_test(NAME SOURCES file... [LIBRARIES target...]) builds the program test_NAME.
function(math_engine_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(test_${name} ${arg_SOURCES})
  math_engine_tool_options(test_${name})
  target_precompile_headers(test_${name} REUSE_FROM precompiled_gtest)
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(test_${name} PRIVATE math_engine ${arg_LIBRARIES} GTest::gtest_main)
  gtest_discover_tests(test_${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60)
endfunction()

# Each directory is one program, unless it has a CMakeLists.txt that says otherwise.
file(GLOB areas RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *)
foreach(area IN LISTS areas)
  file(GLOB area_tests CONFIGURE_DEPENDS ${area}/*_test.cpp)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${area}/CMakeLists.txt)
    add_subdirectory(${area})
  elseif(area_tests)
    math_engine_add_test(${area} SOURCES ${area_tests})
  endif()
endforeach()
