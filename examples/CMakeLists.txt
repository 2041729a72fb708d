# Each file here is a program, and is run as a test: it passes by exiting with 0.
find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  math_engine_compile_options(example_${name})
  target_link_libraries(example_${name} PRIVATE math_engine::math_engine $<$<BOOL:${UNIX}>:m>)
  add_test(NAME examples.${name} COMMAND example_${name})
endforeach()
target_link_libraries(example_many_bodies PRIVATE Threads::Threads)

# Other implementations of the ABI, which tests/implementations judges.
add_subdirectory(plain_engine)
add_library(one_function MODULE one_function/normalize.c)
math_engine_compile_options(one_function)
target_include_directories(one_function PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(one_function PRIVATE m)

# The Python example loads a shared library, which a sanitizer's runtime would have to precede.
find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(Python3_FOUND AND NOT MATH_ENGINE_STATIC AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  file(GLOB scripts CONFIGURE_DEPENDS *.py)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME examples.${name} COMMAND Python3::Interpreter ${script} $<TARGET_FILE:math_engine>)
  endforeach()
endif()
