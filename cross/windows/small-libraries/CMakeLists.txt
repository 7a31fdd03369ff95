# Builds the libraries whose sources bring no build for Windows, and describes them to pkg-config as Debian does.
cmake_minimum_required(VERSION 3.25)
project(small_libraries C CXX)
set(SOURCES "" CACHE PATH "The folder with a folder for each source package")

function(describe name version cflags libs)
  file(CONFIGURE OUTPUT ${name}.pc @ONLY CONTENT [[
prefix=@CMAKE_INSTALL_PREFIX@
Name: @name@
Description: @name@
Version: @version@
Cflags: -I${prefix}/include @cflags@
Libs: -L${prefix}/lib @libs@
]])
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

set(files blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c)
list(TRANSFORM files PREPEND ${SOURCES}/bzip2/)
add_library(bz2 ${files})
install(FILES ${SOURCES}/bzip2/bzlib.h TYPE INCLUDE)

add_library(xxhash ${SOURCES}/xxhash/xxhash.c)
install(FILES ${SOURCES}/xxhash/xxhash.h TYPE INCLUDE)
describe(libxxhash 0 "" -lxxhash)

set(imgui ${SOURCES}/imgui)
file(GLOB files ${imgui}/*.cpp)
add_library(imgui ${files} ${imgui}/misc/cpp/imgui_stdlib.cpp ${imgui}/backends/imgui_impl_sdl.cpp
  ${imgui}/backends/imgui_impl_opengl3.cpp)
target_include_directories(imgui PRIVATE ${imgui} ${CMAKE_INSTALL_PREFIX}/include/SDL2)
file(GLOB files ${imgui}/*.h)
install(FILES ${files} ${imgui}/misc/cpp/imgui_stdlib.h DESTINATION include/imgui)
install(DIRECTORY ${imgui}/backends DESTINATION include/imgui FILES_MATCHING PATTERN *.h)
describe(imgui 0 "-I\${prefix}/include/imgui" "-limgui -limm32")

set(files ${SOURCES}/libstb/stb_truetype.h ${SOURCES}/libstb/stb_image_write.h)
add_library(stb ${files})
set_source_files_properties(${files} PROPERTIES LANGUAGE C)
target_compile_definitions(stb PRIVATE STB_TRUETYPE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION)
install(FILES ${files} TYPE INCLUDE)
describe(stb 0 "" -lstb)

# These are only headers.
install(FILES ${SOURCES}/cpp-httplib/httplib.h TYPE INCLUDE)
file(STRINGS ${SOURCES}/cpp-httplib/httplib.h line REGEX "define CPPHTTPLIB_VERSION")
string(REGEX MATCH "[0-9.]+" version "${line}")
describe(cpp-httplib ${version} -DCPPHTTPLIB_ZLIB_SUPPORT "-lz -lws2_32")

install(TARGETS bz2 xxhash imgui stb)
