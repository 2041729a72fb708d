find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/heyoka_module.cpp$") # See scripts/bench.sh.
add_executable(math-engine-bench ${sources})
set_target_properties(math-engine-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(math-engine-bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(math-engine-bench PRIVATE math_engine math_engine_reference
  math_engine_oracles benchmark::benchmark CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

target_compile_definitions(math-engine-bench PRIVATE
  MATH_ENGINE_MODELS="${PROJECT_SOURCE_DIR}/examples/models")

# The peers are compiled as the engine is.
math_engine_compile_options(math-engine-bench)
target_compile_options(math-engine-bench PRIVATE -fno-math-errno)
set_source_files_properties(harness/main.cpp harness/output.cpp PROPERTIES COMPILE_OPTIONS -O0)

# The integrators' peers. Of Bullet only the headers are used.
find_package(GSL REQUIRED)
find_path(BULLET_INCLUDE_DIR LinearMath/btTransformUtil.h PATH_SUFFIXES bullet REQUIRED)
find_path(SUNDIALS_INCLUDE_DIR arkode/arkode_erkstep.h REQUIRED)
find_library(SUNDIALS_ARKODE_LIBRARY sundials_arkode REQUIRED)
find_library(SUNDIALS_CVODE_LIBRARY sundials_cvode REQUIRED)
target_include_directories(math-engine-bench SYSTEM PRIVATE
  ${BULLET_INCLUDE_DIR} ${SUNDIALS_INCLUDE_DIR})
target_compile_definitions(math-engine-bench PRIVATE BT_USE_DOUBLE_PRECISION)
target_link_libraries(math-engine-bench PRIVATE
  GSL::gsl ${SUNDIALS_ARKODE_LIBRARY} ${SUNDIALS_CVODE_LIBRARY})

# From version 7 on, SUNDIALS has a core library. Where it is built with MPI, as Debian's is, even
# a serial program needs MPI's header and library.
cmake_path(GET SUNDIALS_ARKODE_LIBRARY PARENT_PATH sundials_directory)
find_library(SUNDIALS_CORE_LIBRARY sundials_core PATHS ${sundials_directory} NO_DEFAULT_PATH)
if(SUNDIALS_CORE_LIBRARY)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
  target_link_libraries(math-engine-bench PRIVATE
    ${SUNDIALS_CORE_LIBRARY} $<TARGET_NAME_IF_EXISTS:MPI::MPI_CXX>)
endif()
