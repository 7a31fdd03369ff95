tickscope_library(recorder src USES format LINKS fmt::fmt Threads::Threads)
# A game server may itself be a shared library.
foreach(library IN ITEMS model platform lagcomp format recorder)
  set_target_properties(tickscope_${library} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(tickscope_${library} PRIVATE -fno-semantic-interposition)
endforeach()
