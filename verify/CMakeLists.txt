set(MATH_ENGINE_CLAIMS "" CACHE STRING
    "Build only the files under verify/claims whose path matches this regular expression")

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

function(sources_under result)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Parsing these is 40% of the time to compile a part. clang-tidy reads each file without them, so
# a missing #include is still found.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(math_engine_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
math_engine_tool_options(math_engine_precompiled)
target_link_libraries(math_engine_precompiled PUBLIC fmt::fmt)
target_precompile_headers(math_engine_precompiled PRIVATE <algorithm> <array> <atomic> <bit> <cmath>
  <cstring> <filesystem> <functional> <map> <memory> <numbers> <optional> <set> <span> <sstream>
  <string> <variant> <vector> <fmt/format.h>)

function(add_part name kind)
  cmake_parse_arguments(PARSE_ARGV 2 part "" "" "SOURCES;LIBRARIES;UNITS")
  add_library(${name} ${kind} ${part_SOURCES})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${name} PUBLIC ${part_LIBRARIES} fmt::fmt)
  math_engine_tool_options(${name})
  math_engine_unite(${name} ${part_UNITS})
  target_precompile_headers(${name} REUSE_FROM math_engine_precompiled)
endfunction()

# What claims and commands are written against.
sources_under(sources framework)
add_part(math_engine_framework STATIC SOURCES ${sources} LIBRARIES ${CMAKE_DL_LIBS} UNITS .)
if(MATH_ENGINE_STATIC)
  set(default_engine libmath_engine.so)
else()
  set(default_engine $<TARGET_SONAME_FILE_NAME:math_engine>)
endif()
target_compile_definitions(math_engine_framework PRIVATE MATH_ENGINE_SONAME="${default_engine}")

# What claims share: the description of the ABI, generators, oracles, problems and the workload.
sources_under(sources abi inputs oracles problems workload)
add_part(math_engine_oracles STATIC SOURCES ${sources}
         LIBRARIES math_engine_framework math_engine_reference ICU::uc
         UNITS abi/ inputs/ oracles/batch/ oracles/contract/ oracles/ensemble/ oracles/motion/
               "oracles/model/|oracles/ode/" workload/ "problems/[a-z_]+.cpp|oracles/[a-z_]+.cpp")
file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/models/*.ode)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${models})
set(model_texts "")
foreach(model IN LISTS models)
  cmake_path(GET model STEM name)
  file(READ ${model} text)
  string(APPEND model_texts "    ModelText{\"${name}\", R\"model(${text})model\"},\n")
endforeach()
configure_file(problems/model_texts.cpp.in model_texts.cpp @ONLY)
target_sources(math_engine_oracles PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/model_texts.cpp)

# Studies and commands register themselves, so they are objects: an archive would drop them.
sources_under(sources claims)
list(FILTER sources INCLUDE REGEX "/claims/.*(${MATH_ENGINE_CLAIMS}).*")
# The header keeps the target valid when the filter leaves nothing.
add_part(math_engine_claims OBJECT SOURCES ${sources} framework/study.hpp
         LIBRARIES math_engine_oracles
         UNITS claims/batch/ claims/contract/ "claims/cyclic/|claims/motion/" claims/dynamics/
               "claims/model/|claims/certified/" claims/model_contract/ claims/ode/
               claims/ensemble/ claims/inertial/ claims/stiff/ claims/symplectic/
               claims/trajectory/)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS workload/hashes.txt)
file(READ workload/hashes.txt hashes)
configure_file(workload/recorded_hashes.hpp.in recorded_hashes.hpp @ONLY)
set_source_files_properties(claims/same_bits.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

# For properties and fuzzers: every study, and an engine that Engine::linked() can find.
add_library(math_engine_linked_claims INTERFACE)
target_link_libraries(math_engine_linked_claims INTERFACE
  $<TARGET_OBJECTS:math_engine_claims> math_engine_claims math_engine)
target_link_options(math_engine_linked_claims INTERFACE LINKER:--no-as-needed -rdynamic)

sources_under(sources results runner report)
add_part(math_engine_runner STATIC SOURCES ${sources}
         LIBRARIES math_engine_framework nlohmann_json::nlohmann_json OpenSSL::Crypto
         UNITS "results/|runner/" report/)

# The functions that --require may name are those that the public headers declare.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/math_engine/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(functions "")
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "math_engine_[a-z0-9_]+\\(" declared "${text}")
  string(REPLACE "(;" " " declared "${declared};")
  string(APPEND functions ${declared})
endforeach()
target_compile_definitions(math_engine_runner PRIVATE MATH_ENGINE_ABI_FUNCTIONS="${functions}")

# The program without any study.
sources_under(sources program)
add_part(math_engine_program OBJECT SOURCES ${sources} LIBRARIES math_engine_runner CLI11::CLI11
         UNITS .)
set_source_files_properties(program/main.cpp PROPERTIES COMPILE_DEFINITIONS
  MATH_ENGINE_VERIFIER_VERSION="${PROJECT_VERSION}")

add_executable(math-engine-verify)
target_link_libraries(math-engine-verify PRIVATE math_engine_program math_engine_claims)
set_target_properties(math-engine-verify PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} BUILD_RPATH $<TARGET_FILE_DIR:math_engine>)
add_dependencies(math-engine-verify math_engine)

add_custom_target(verify USES_TERMINAL
  COMMAND math-engine-verify run --out ${PROJECT_BINARY_DIR}/report
          --evidence ${PROJECT_SOURCE_DIR}/reports/evidence)

add_subdirectory(model)
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/check/CMakeLists.txt)
  add_subdirectory(check)
  add_subdirectory(audit)
endif()
add_subdirectory(study)
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/proofs/CMakeLists.txt)
  add_subdirectory(proofs EXCLUDE_FROM_ALL)
endif()
