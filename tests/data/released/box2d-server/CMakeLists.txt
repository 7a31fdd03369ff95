cmake_minimum_required(VERSION 3.25)
project(box2d_server CXX)

find_package(box2d REQUIRED)
find_package(tickscope REQUIRED COMPONENTS recorder)

add_executable(box2d_server server.cpp)
target_link_libraries(box2d_server PRIVATE box2d::box2d tickscope::recorder tickscope::lagcomp)
