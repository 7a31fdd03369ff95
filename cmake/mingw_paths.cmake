# GCC before 12.3 makes a std::filesystem::path from text by the C locale, as Latin-1, though it gives the text back as
# UTF-8 (GCC bug 95048). With such a compiler, this mends a copy of that one header in the build folder.

find_file(path_header bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH
  NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
if(path_header)
  file(READ ${path_header} text)
  string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>" "_UCvt : std::codecvt_utf8_utf16<wchar_t>"
    mended "${text}")
  if(NOT mended STREQUAL text)
    file(CONFIGURE OUTPUT mended/bits/fs_path.h CONTENT "@mended@" @ONLY)
    include_directories(SYSTEM ${CMAKE_CURRENT_BINARY_DIR}/mended)
  endif()
endif()
