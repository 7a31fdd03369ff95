# The platform layer and its tests for Windows, which need none of the libraries that take long to build.
cmake_minimum_required(VERSION 3.25)
project(platform_only CXX)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
option(TICKSCOPE_WERROR "Treat compiler warnings as errors" OFF)
include(${root}/cmake/targets.cmake)

# Debian's packages for Linux hold GoogleTest's source, and all of fmt in its headers.
add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL)
file(COPY /usr/include/fmt DESTINATION headers)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/headers)
include_directories(${root} ${root}/sdk/cpp/include)
add_compile_definitions(FMT_HEADER_ONLY NOMINMAX TICKSCOPE_SOURCE_DIR="${root}")

file(GLOB sources CONFIGURE_DEPENDS ${root}/engine/platform/*.cpp ${root}/engine/platform/windows/*.cpp
  ${root}/engine/platform/directwrite/*.cpp ${root}/tests/platform/*.cpp ${root}/tests/platform/windows/*.cpp)
add_executable(platform_tests ${sources})
target_link_libraries(platform_tests PRIVATE GTest::gtest_main dwrite ole32 shell32 uuid ws2_32)
add_executable(console ${root}/app/packaging/windows/console.cpp)
foreach(program IN ITEMS platform_tests console)
  tickscope_configure(${program})
endforeach()
