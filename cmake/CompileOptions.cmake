# The language level, warnings and floating-point rules of every target of ours. All are private,
# so a parent project inherits none of them.
function(math_engine_compile_options target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
  # These come after a parent's flags on the command line, and so override its -ffast-math.
  target_compile_options(${target} PRIVATE
    -fno-fast-math -ffp-contract=off
    -Wall -Wextra -Wconversion -Wshadow $<$<BOOL:${MATH_ENGINE_WERROR}>:-Werror>)
endfunction()

# For the reference, the verifier and the tests, which include from the repository's root. They
# spend their time inside MPFR and the engine, so -O1 runs as fast as -O3 and builds much sooner.
function(math_engine_tool_options target)
  math_engine_compile_options(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()
