# Writes the strings behind math_engine_build_info() to OUTPUT, touching it only when they change.
cmake_minimum_required(VERSION 3.21)

set(commit unknown)
if(EXISTS ${ROOT}/.git)
  execute_process(COMMAND git -C ${ROOT} rev-parse --short=12 HEAD
    OUTPUT_VARIABLE head RESULT_VARIABLE failed OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(NOT failed)
    set(commit ${head})
  endif()
endif()

file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/include/*.h ${ROOT}/src/*.hpp ${ROOT}/src/*.cpp)
set(digests "")
foreach(name IN LISTS files)
  file(SHA256 ${ROOT}/${name} digest)
  string(APPEND digests "${digest}  ${name}\n")
endforeach()
string(SHA256 sources "${digests}")
string(SUBSTRING ${sources} 0 16 sources)

string(STRIP "${FLAGS}" FLAGS)
file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT [[
#pragma once
#define MATH_ENGINE_VERSION "@VERSION@"
#define MATH_ENGINE_BUILD_INFO R"info(commit=@commit@ sources=@sources@ compiler=@COMPILER@ target=@TARGET@ flags=@FLAGS@)info"
]])
