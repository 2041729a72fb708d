# The package's extension, with the engine linked into it. setup.py runs this.
cmake_minimum_required(VERSION 3.21)
project(math_engine_python LANGUAGES C CXX)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)
find_package(Threads REQUIRED)

set(MATH_ENGINE_STATIC ON)
add_subdirectory(.. engine)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
pybind11_add_module(_native NO_EXTRAS ${sources})
math_engine_compile_options(_native)
target_link_libraries(_native PRIVATE math_engine::math_engine Threads::Threads)
# Most of a file's time goes on pybind11's templates, which one unit instantiates once.
math_engine_unite(_native ".")
target_compile_options(_native PRIVATE $<$<CONFIG:Release>:-O2>)
