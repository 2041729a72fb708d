add_library(faulty_linear MODULE faulty_linear.cpp)
math_engine_tool_options(faulty_linear)
target_link_libraries(faulty_linear PRIVATE math_engine ${CMAKE_DL_LIBS})
target_link_options(faulty_linear PRIVATE LINKER:--no-as-needed)

# The engine's own objects, but for the rigid step, which is compiled against an altered tableau.
set(tableau ode/tableaux/rk4.hpp)
set(rigid_step rigid/entry.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${tableau})
file(READ ${PROJECT_SOURCE_DIR}/src/${tableau} text)
string(REPLACE "1.0 / 3, 1.0 / 3" "1.0 / 3, 0.3333333333" text "${text}")
file(CONFIGURE OUTPUT altered/${tableau} CONTENT "${text}" @ONLY)

add_library(faulty_rk4 MODULE ${PROJECT_SOURCE_DIR}/src/${rigid_step})
math_engine_tool_options(faulty_rk4)
set_target_properties(faulty_rk4 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(faulty_rk4 PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR}/altered ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(faulty_rk4 PRIVATE
  "$<FILTER:$<TARGET_OBJECTS:math_engine>,EXCLUDE,${rigid_step}>")
add_dependencies(faulty_rk4 math_engine)
