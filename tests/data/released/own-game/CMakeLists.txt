cmake_minimum_required(VERSION 3.25)
project(putting CXX)

find_package(tickscope REQUIRED COMPONENTS debugger)

add_executable(putting putting.cpp)
target_link_libraries(putting PRIVATE tickscope::debugger)
