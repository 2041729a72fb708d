file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS *.cpp)

if(MATH_ENGINE_STATIC)
  add_library(math_engine STATIC ${engine_sources})
  target_compile_definitions(math_engine PUBLIC MATH_ENGINE_STATIC)
else()
  add_library(math_engine SHARED ${engine_sources})
  target_link_options(math_engine PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--as-needed)
endif()
add_library(math_engine::math_engine ALIAS math_engine)

math_engine_compile_options(math_engine)
set_target_properties(math_engine PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON POSITION_INDEPENDENT_CODE ON
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(math_engine PRIVATE MATH_ENGINE_BUILDING)
target_compile_options(math_engine PRIVATE -fno-exceptions -fno-rtti -fno-math-errno)
target_include_directories(math_engine
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})

# The commit and the sources change without CMake running again, so they are read at each build.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
add_custom_target(math_engine_build_info
  COMMAND ${CMAKE_COMMAND}
    -DROOT=${PROJECT_SOURCE_DIR}
    -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/build_info.hpp
    -DVERSION=${PROJECT_VERSION}
    -DCOMPILER=${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION}
    -DTARGET=${CMAKE_SYSTEM_PROCESSOR}-${CMAKE_SYSTEM_NAME}
    "-DFLAGS=${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} $<JOIN:$<FILTER:$<TARGET_PROPERTY:math_engine,COMPILE_OPTIONS>,EXCLUDE,^-W>, >"
    -P ${PROJECT_SOURCE_DIR}/cmake/WriteBuildInfo.cmake
  BYPRODUCTS build_info.hpp
  VERBATIM)
add_dependencies(math_engine math_engine_build_info)
