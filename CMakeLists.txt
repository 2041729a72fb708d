cmake_minimum_required(VERSION 3.21)
project(math_engine VERSION 1.3.0 LANGUAGES C CXX
        DESCRIPTION "A motion and dynamics engine whose every claim is checked")

option(MATH_ENGINE_BUILD_VERIFY "Build the reference, the verifier and the tests"
       ${PROJECT_IS_TOP_LEVEL})
option(MATH_ENGINE_BUILD_PROGRAM "Build math-engine, the command that solves a model file"
       ${MATH_ENGINE_BUILD_VERIFY})
option(MATH_ENGINE_INSTALL "Add rules to install and package the engine" ${PROJECT_IS_TOP_LEVEL})
option(MATH_ENGINE_BUILD_BENCH "Add the target math-engine-bench, which needs the peers" OFF)
option(MATH_ENGINE_STATIC "Build the engine as a static library" OFF)
option(MATH_ENGINE_UNITY "Compile the verifier by folder, not by file" ON)
option(MATH_ENGINE_PRECOMPILE "Precompile the standard headers of the engine" OFF)
option(MATH_ENGINE_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/CompileOptions.cmake)
add_subdirectory(src)

if(MATH_ENGINE_BUILD_PROGRAM)
  add_subdirectory(program)
endif()

if(MATH_ENGINE_BUILD_VERIFY)
  enable_testing()
  foreach(part reference verify fuzz tests examples)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
      add_subdirectory(${part})
    endif()
  endforeach()
  if(MATH_ENGINE_BUILD_BENCH)
    add_subdirectory(bench EXCLUDE_FROM_ALL)
  endif()
endif()

if(MATH_ENGINE_INSTALL)
  include(cmake/Install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Packages.cmake)
  endif()
endif()
