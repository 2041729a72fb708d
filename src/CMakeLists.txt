file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS *.cpp)

if(MATH_ENGINE_STATIC)
  add_library(math_engine STATIC ${engine_sources})
  target_compile_definitions(math_engine PUBLIC MATH_ENGINE_STATIC)
else()
  add_library(math_engine SHARED ${engine_sources})
  set_target_properties(math_engine PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  # Mach-O and PE have no symbol versions. There, MATH_ENGINE_API alone picks the exports.
  if(UNIX AND NOT APPLE AND NOT CYGWIN)
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    # The C++ driver always names libstdc++, of which the engine uses nothing.
    target_link_options(math_engine PRIVATE LINKER:--version-script=${exports} LINKER:--as-needed)
    set_target_properties(math_engine PROPERTIES LINK_DEPENDS ${exports})
  elseif(MINGW)
    # Its thread-local storage is in libgcc and winpthread, which Windows does not have.
    target_link_options(math_engine PRIVATE -static)
  endif()
endif()
add_library(math_engine::math_engine ALIAS math_engine)

math_engine_compile_options(math_engine)
set_target_properties(math_engine PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON POSITION_INDEPENDENT_CODE ON)
if(PROJECT_IS_TOP_LEVEL)
  set_target_properties(math_engine PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
target_compile_definitions(math_engine PRIVATE MATH_ENGINE_BUILDING)
# Code that is generated at link time takes the program's options, which may allow contraction.
set_target_properties(math_engine PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
target_compile_options(math_engine PRIVATE -fno-lto)
if(MSVC)
  target_compile_options(math_engine PRIVATE /EHs-c- /GR- /clang:-fno-math-errno)
else()
  target_compile_options(math_engine PRIVATE -fno-exceptions -fno-rtti -fno-math-errno)
endif()
target_include_directories(math_engine
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
# Parsing these is most of the time of an unoptimised build. They would hide a missing #include.
if(MATH_ENGINE_PRECOMPILE)
  target_precompile_headers(math_engine PRIVATE <algorithm> <array> <atomic> <bit> <cmath> <span>)
endif()
if(UNIX)
  target_link_libraries(math_engine PRIVATE m) # Some processors need fegetround, or sqrt.
endif()

# The commit and the sources change without CMake running again, so they are read at each build.
# A file that is never made does that without adding a target to a parent project.
add_custom_command(OUTPUT every_build COMMAND ${CMAKE_COMMAND} -E true COMMENT "" VERBATIM)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/every_build PROPERTIES SYMBOLIC ON)
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
add_custom_command(OUTPUT build_info.hpp DEPENDS every_build
  COMMAND ${CMAKE_COMMAND}
    -DROOT=${PROJECT_SOURCE_DIR}
    -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/build_info.hpp
    -DVERSION=${PROJECT_VERSION}
    -DCOMPILER=${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION}
    -DTARGET=${CMAKE_SYSTEM_PROCESSOR}-${CMAKE_SYSTEM_NAME}
    "-DFLAGS=${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} $<JOIN:$<FILTER:$<TARGET_PROPERTY:math_engine,COMPILE_OPTIONS>,EXCLUDE,^-W>, >"
    -P ${PROJECT_SOURCE_DIR}/cmake/WriteBuildInfo.cmake
  COMMENT "Reading the commit and the sources' digest"
  VERBATIM)
target_sources(math_engine PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/build_info.hpp)

# Lanes are fast only once inlined into the function that names their instruction set, and clang's
# `flatten` inlines just one level.
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND NOT MSVC)
  list(FILTER engine_sources INCLUDE REGEX "/src/(batch|dynamics|ensemble|forces|inertial|ode|rigid)/[a-z_/0-9]+\\.cpp$")
  set_property(SOURCE ${engine_sources} APPEND PROPERTY
    COMPILE_OPTIONS -mllvm -inline-threshold=20000)
  # Steps run in the caller's rounding mode. Clang would turn a + (-b) c into a - b c, which then
  # rounds the other way, and not alike in a batch and in the single call.
  set_property(SOURCE ${engine_sources} APPEND PROPERTY
    COMPILE_OPTIONS -frounding-math -Wno-unsupported-floating-point-opt)
endif()
