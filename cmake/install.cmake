# What `cmake --install` and the Debian package hold.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/tickscope)

# Installs these libraries as one component of the CMake package.
function(tickscope_install_part part)
  list(TRANSFORM ARGN PREPEND tickscope_ OUTPUT_VARIABLE targets)
  install(TARGETS ${targets} EXPORT tickscope-${part} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT tickscope-${part} NAMESPACE tickscope:: DESTINATION ${package_dir})
endfunction()

tickscope_install_part(lagcomp model lagcomp)
tickscope_install_part(recorder platform format recorder)
if(TARGET tickscope_http)
  tickscope_install_part(http http)
endif()
tickscope_install_part(c c)
# It finds its prefix from its own place, so the prefix may be moved.
file(RELATIVE_PATH pkgconfig_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/tickscope.pc.in tickscope.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tickscope.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(DIRECTORY sdk/cpp/include/tickscope TYPE INCLUDE)
write_basic_package_version_file(tickscope-config-version.cmake COMPATIBILITY AnyNewerVersion)
string(REGEX MATCH "^[0-9]+\\.[0-9]+" httplib_abi "${tickscope_cpp-httplib_VERSION}")
set(box2d_is_ours FALSE)
if(TARGET tickscope_box2d)
  set(box2d_is_ours TRUE)
endif()
set(recorder_holds_http FALSE)
if(WIN32 AND TICKSCOPE_HTTP AND tickscope_cpp-httplib_FOUND)
  set(recorder_holds_http TRUE)
endif()
configure_file(cmake/tickscope-config.cmake.in package/tickscope-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/tickscope-config.cmake cmake/find_libraries.cmake
  ${PROJECT_BINARY_DIR}/tickscope-config-version.cmake DESTINATION ${package_dir})
if(NOT TICKSCOPE_BUILD_APP)
  return()
endif()

set(parts text_formats store analysis report sim games installed_fonts view_model render panels debugger)
if(box2d_is_ours)
  list(APPEND parts box2d)
endif()
tickscope_install_part(debugger ${parts})

install(TARGETS tickscope)
install(FILES README.md CONTRIBUTING.md TYPE DOC)
install(DIRECTORY docs sdk/cpp/examples TYPE DOC)
if(WIN32)
  install(TARGETS tickscope_console)
  install(FILES app/packaging/windows/tickscope.manifest DESTINATION ${package_dir})
  return()
endif()

set(data ${CMAKE_INSTALL_DATADIR})
install(FILES app/packaging/tickscope.desktop DESTINATION ${data}/applications)
install(FILES app/packaging/tickscope.xml DESTINATION ${data}/mime/packages)
install(FILES assets/tickscope.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES ${PROJECT_BINARY_DIR}/app/tickscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/app/tickscope.bash DESTINATION ${data}/bash-completion/completions
  RENAME tickscope)
install(FILES ${PROJECT_BINARY_DIR}/app/tickscope.fish DESTINATION ${data}/fish/vendor_completions.d)

# The program holds these fonts and Dear ImGui, whose licences ask that their notices go with it.
foreach(package IN ITEMS fonts-inter fonts-jetbrains-mono fonts-font-awesome libimgui-dev)
  if(EXISTS /usr/share/doc/${package}/copyright)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences
      RENAME ${package}.txt)
  else()
    message(WARNING "The licence notice of ${package} was not found; add it before you pass this build on")
  endif()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Tickscope project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # It also has ldconfig run, for libtickscope.so.
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Record a play session, scrub it tick by tick, and see each lag-compensated\nshot as the shooter saw it, as the server rewound it, and as the world stood.")
# SDL loads OpenGL while it runs, so no link shows that it is needed.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri, fonts-noto-core | fonts-dejavu-core, fonts-noto-cjk | fonts-droid-fallback")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, libfmt-dev, libzstd-dev, libxxhash-dev, libcpp-httplib-dev, pkg-config")
include(CPack)
