# What makes tickscope.exe a Windows program: no console of its own, an icon and a manifest, and tickscope.com.

enable_language(RC)
set(here ${CMAKE_CURRENT_LIST_DIR})
target_compile_definitions(tickscope_debugger PRIVATE SDL_MAIN_HANDLED CPPHTTPLIB_LISTEN_BACKLOG=SOMAXCONN)
# The stack that every thread has on Linux.
target_link_options(tickscope_debugger INTERFACE LINKER:--stack,8388608)

configure_file(${here}/tickscope.rc.in tickscope.rc @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/tickscope.rc PROPERTIES
  OBJECT_DEPENDS "${here}/tickscope.manifest;${PROJECT_SOURCE_DIR}/assets/tickscope.ico")
target_sources(tickscope PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/tickscope.rc ${here}/wildcards.cpp)
set_target_properties(tickscope PROPERTIES WIN32_EXECUTABLE ON)

add_executable(tickscope_console ${here}/console.cpp)
tickscope_configure(tickscope_console)
set_target_properties(tickscope_console PROPERTIES OUTPUT_NAME tickscope SUFFIX .com
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(tickscope tickscope_console)
