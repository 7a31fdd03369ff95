# Programs written against the first release. They are never edited: each must build and run as it is.
cmake_minimum_required(VERSION 3.25)
project(released CXX)
add_subdirectory(box2d-server)
add_subdirectory(own-game)
add_subdirectory(manual)
