# All of the program but `main`, so that a user's own game can link it too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp collect/*.cpp commands/*.cpp window/*.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
tickscope_library(debugger "" SOURCES ${sources} USES panels
  LINKS fmt::fmt $<BUILD_INTERFACE:CLI11::CLI11> SDL2::SDL2 OpenGL::GL PkgConfig::tickscope_cpp-httplib ${CMAKE_DL_LIBS})
# cpp-httplib brings the system's socket headers, whose macros must not reach other files.
set_source_files_properties(collect/server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# An own game's code is part of the simulation, and must round as ours does.
target_compile_options(tickscope_debugger INTERFACE ${tickscope_exact_floats})

add_executable(tickscope main.cpp)
set_target_properties(tickscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
tickscope_configure(tickscope)
target_link_libraries(tickscope PRIVATE tickscope::debugger)
if(WIN32)
  include(packaging/windows/program.cmake)
  return()
endif()

add_executable(tickscope_write_manual packaging/write_manual.cpp)
tickscope_configure(tickscope_write_manual)
target_link_libraries(tickscope_write_manual PRIVATE tickscope::debugger fmt::fmt)
add_custom_command(OUTPUT tickscope.1 tickscope.bash tickscope.fish COMMAND tickscope_write_manual
  DEPENDS tickscope_write_manual COMMENT "Writing the man page and the completions")
add_custom_target(tickscope_manual ALL DEPENDS tickscope.1)
