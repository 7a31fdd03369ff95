tickscope_library(recorder src USES io LINKS fmt::fmt Threads::Threads)
foreach(library IN ITEMS recorder lagcomp)
  target_include_directories(tickscope_${library} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
endforeach()
# A game server may itself be a shared library.
foreach(library IN ITEMS model lagcomp io recorder)
  set_target_properties(tickscope_${library} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(tickscope_${library} PRIVATE -fno-semantic-interposition)
endforeach()
