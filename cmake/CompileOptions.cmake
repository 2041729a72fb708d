# The engine is written with GNU vector extensions and builtins, which cl.exe lacks.
if(MSVC AND NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "math_engine needs GCC or Clang. With Visual Studio, configure with "
                      "-T ClangCL; programs built with cl.exe can use the library that it makes.")
endif()

# The language level, warnings and floating-point rules of every target of ours. All are private,
# so a parent project inherits none of them.
function(math_engine_compile_options target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
  # These come after a parent's flags on the command line, and so override its -ffast-math.
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /clang:-ffp-contract=off /utf-8 /W4)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -Wall -Wextra)
    # Clang warns when the first of those undoes a parent's contraction, which is our purpose.
    if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
      target_compile_options(${target} PRIVATE
        -Wno-unknown-warning-option -Wno-overriding-t-option -Wno-overriding-option)
    endif()
    # Linking with fast-math adds start-up code that sets flush-to-zero for the whole process.
    # Only a later -O undoes -Ofast there.
    target_link_options(${target} PRIVATE -fno-fast-math -fno-unsafe-math-optimizations -O3)
  endif()
  target_compile_options(${target} PRIVATE
    -Wconversion -Wshadow $<$<BOOL:${MATH_ENGINE_WERROR}>:-Werror>)
endfunction()

# For the reference, the verifier and the tests, which include from the repository's root. They
# spend their time inside MPFR and the engine, so -O1 runs as fast as -O3 and builds much sooner.
function(math_engine_tool_options target)
  math_engine_compile_options(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# math_engine_unite(TARGET GROUP...) compiles as one unit those of a target's files whose path from
# this directory starts with a GROUP, a regular expression. Most of a small file's time goes on
# templates of the standard library, which a unit instantiates once. Its files must then not use one
# name for two things, even in an anonymous namespace.
function(math_engine_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${MATH_ENGINE_UNITY} UNITY_BUILD_MODE GROUP)
  # GCC takes every included file for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    string(REPLACE "${CMAKE_CURRENT_SOURCE_DIR}/" "" path ${source})
    foreach(group IN LISTS ARGN)
      if(path MATCHES "^(${group})")
        string(REGEX MATCH "[a-z][a-z_/]*" name "${group} all")
        string(MAKE_C_IDENTIFIER ${name} name)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${name})
        break()
      endif()
    endforeach()
  endforeach()
endfunction()
