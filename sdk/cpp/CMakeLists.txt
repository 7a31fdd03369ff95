tickscope_library(recorder src USES format LINKS fmt::fmt Threads::Threads)
set(libraries model platform lagcomp format recorder)

if(WIN32)
  # Windows has no weak symbols, and there cpp-httplib is a header that asks nothing of the game.
  if(TICKSCOPE_HTTP AND tickscope_cpp-httplib_FOUND)
    target_sources(tickscope_recorder PRIVATE http/httplib_client.cpp)
    set_source_files_properties(http/httplib_client.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(tickscope_recorder PRIVATE PkgConfig::tickscope_cpp-httplib)
  else()
    target_compile_definitions(tickscope_recorder PRIVATE TICKSCOPE_NO_HTTP)
  endif()
elseif(TICKSCOPE_HTTP AND tickscope_cpp-httplib_FOUND)
  # The recorder refers to this only weakly, so a game that lacks cpp-httplib still links. The installed package adds
  # it where the game is built.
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
set_target_properties(tickscope_c PROPERTIES OUTPUT_NAME tickscope EXPORT_NAME c VERSION ${PROJECT_VERSION}
  SOVERSION 0 EXCLUDE_FROM_ALL $<NOT:$<BOOL:${TICKSCOPE_INSTALL}>>)
if(WIN32)
  # As C# and Python look for it.
  set_target_properties(tickscope_c PROPERTIES PREFIX "")
  return()
endif()

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map)
target_link_options(tickscope_c PRIVATE LINKER:--version-script=${exports})
set_target_properties(tickscope_c PROPERTIES LINK_DEPENDS ${exports})
# A game server may itself be a shared library.
foreach(library IN LISTS libraries)
  set_target_properties(tickscope_${library} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(tickscope_${library} PRIVATE -fno-semantic-interposition)
endforeach()
