foreach(wrapper faulty_linear faulty_models faulty_solver)
  add_library(${wrapper} MODULE ${wrapper}.cpp)
  math_engine_tool_options(${wrapper})
  target_link_libraries(${wrapper} PRIVATE math_engine ${CMAKE_DL_LIBS})
  target_link_options(${wrapper} PRIVATE LINKER:--no-as-needed)
endforeach()

# The engine's own objects, but for one source, which is compiled against an altered header.
function(add_altered_engine name source header right wrong)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${header})
  file(READ ${PROJECT_SOURCE_DIR}/src/${header} text)
  string(REPLACE "${right}" "${wrong}" text "${text}")
  file(CONFIGURE OUTPUT altered/${name}/${header} CONTENT "${text}" @ONLY)

  add_library(${name} MODULE ${PROJECT_SOURCE_DIR}/src/${source})
  math_engine_tool_options(${name})
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${name} PRIVATE
    ${CMAKE_CURRENT_BINARY_DIR}/altered/${name} ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE
    "$<FILTER:$<TARGET_OBJECTS:math_engine>,EXCLUDE,${source}>")
  add_dependencies(${name} math_engine)
endfunction()

add_altered_engine(faulty_rk4 rigid/entry.cpp ode/tableaux/rk4.hpp
                   "1.0 / 3, 1.0 / 3" "1.0 / 3, 0.3333333333")
add_altered_engine(faulty_853 rigid/adaptive/methods.cpp ode/tableaux/dormand_prince_853.hpp
                   "4.450312892752" "4.450312892762")
