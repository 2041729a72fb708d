# Every path in what is installed is relative, so the tree can be moved or unpacked anywhere.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(DIRECTORY include/math_engine TYPE INCLUDE)
install(TARGETS math_engine EXPORT math_engine INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

# The engine has no dependency to find, so the exported target is the whole package file.
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/math_engine)
install(EXPORT math_engine NAMESPACE math_engine:: DESTINATION ${package_dir}
        FILE math_engineConfig.cmake)
write_basic_package_version_file(math_engineConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/math_engineConfigVersion.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(MATH_ENGINE_STATIC)
  set(static_cflags " -DMATH_ENGINE_STATIC")
  set(static_libs " -lm")
endif()
configure_file(cmake/math_engine.pc.in math_engine.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/math_engine.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

file(RELATIVE_PATH lib_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
foreach(program math-engine math-engine-verify)
  if(TARGET ${program})
    set_target_properties(${program} PROPERTIES
      INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${lib_from_bin})
    install(TARGETS ${program})
  endif()
endforeach()
if(TARGET math-engine)
  install(DIRECTORY examples/models DESTINATION ${CMAKE_INSTALL_DATADIR}/math_engine)
endif()
