tickscope_library(recorder src USES format LINKS fmt::fmt Threads::Threads)
set(libraries model platform lagcomp format recorder)

# The recorder refers to this only weakly, so a game that lacks cpp-httplib still links. The installed package adds
# it where the game is built.
if(TICKSCOPE_HTTP AND tickscope_cpp-httplib_FOUND)
  tickscope_library(http http LINKS PkgConfig::tickscope_cpp-httplib)
  target_link_options(tickscope_http INTERFACE LINKER:--undefined=tickscope_http_client)
  target_link_libraries(tickscope_recorder PRIVATE $<BUILD_INTERFACE:tickscope::http>)
  list(APPEND libraries http)
endif()

# The tests link these objects themselves, so that the sanitizers see one copy of the recorder.
file(GLOB sources CONFIGURE_DEPENDS c/*.cpp)
add_library(tickscope_c_objects OBJECT EXCLUDE_FROM_ALL ${sources})
tickscope_configure(tickscope_c_objects)
target_compile_definitions(tickscope_c_objects PRIVATE TICKSCOPE_EXPORTS)
target_link_libraries(tickscope_c_objects PRIVATE tickscope::recorder fmt::fmt)
list(APPEND libraries c_objects)

add_library(tickscope_c SHARED)
add_library(tickscope::c ALIAS tickscope_c)
target_link_libraries(tickscope_c PRIVATE tickscope_c_objects tickscope::recorder fmt::fmt)
target_include_directories(tickscope_c INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map)
target_link_options(tickscope_c PRIVATE LINKER:--version-script=${exports})
set_target_properties(tickscope_c PROPERTIES OUTPUT_NAME tickscope EXPORT_NAME c VERSION ${PROJECT_VERSION}
  SOVERSION 0 LINK_DEPENDS ${exports} EXCLUDE_FROM_ALL $<NOT:$<BOOL:${TICKSCOPE_INSTALL}>>)

# A game server may itself be a shared library.
foreach(library IN LISTS libraries)
  set_target_properties(tickscope_${library} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(tickscope_${library} PRIVATE -fno-semantic-interposition)
endforeach()
