cmake_minimum_required(VERSION 3.25)
project(c_match C)

find_package(tickscope REQUIRED COMPONENTS c)
foreach(game IN ITEMS shooter rollback)
  add_executable(${game} ${game}.c)
  target_link_libraries(${game} PRIVATE tickscope::c)
endforeach()
