file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(math-engine ${sources})
set_target_properties(math-engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
math_engine_tool_options(math-engine)
target_link_libraries(math-engine PRIVATE math_engine)

if(MINGW)
  # The libraries are used as headers alone, so a Linux host's copies serve. They are linked into a
  # folder of their own, since the host's C library lies beside them.
  set(libraries ${CMAKE_CURRENT_BINARY_DIR}/libraries)
  file(MAKE_DIRECTORY ${libraries})
  foreach(header boost/nowide/args.hpp CLI/App.hpp fmt/core.h nlohmann/json.hpp)
    string(REGEX MATCH "^[^/]+" library ${header})
    find_path(${library}_HEADERS ${header} PATHS /usr/include REQUIRED)
    file(CREATE_LINK ${${library}_HEADERS}/${library} ${libraries}/${library} SYMBOLIC)
  endforeach()
  target_include_directories(math-engine SYSTEM PRIVATE ${libraries})
  target_compile_definitions(math-engine PRIVATE FMT_HEADER_ONLY)
  # Windows has neither libstdc++ nor libgcc.
  target_link_options(math-engine PRIVATE -static)
else()
  find_package(Boost 1.74 REQUIRED)
  find_package(CLI11 REQUIRED)
  find_package(fmt REQUIRED)
  find_package(ICU REQUIRED COMPONENTS uc)
  find_package(nlohmann_json REQUIRED)
  target_link_libraries(math-engine PRIVATE
    Boost::headers CLI11::CLI11 fmt::fmt ICU::uc nlohmann_json::nlohmann_json)
endif()

# The parser of options runs once, and optimising it would double the time of this folder's build.
math_engine_unite(math-engine "[^o]")
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -O0)
