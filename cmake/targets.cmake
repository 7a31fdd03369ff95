# The compile options that every Tickscope target shares, and the helper that declares a library.

find_program(TICKSCOPE_CCACHE ccache)
if(TICKSCOPE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${TICKSCOPE_CCACHE})
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
if(MINGW)
  include(${CMAKE_CURRENT_LIST_DIR}/mingw_paths.cmake)
endif()
# A fused multiply-add rounds once where the plain form rounds twice, which would change the hashes.
if(MSVC)
  set(tickscope_exact_floats /fp:precise)
else()
  set(tickscope_exact_floats -ffp-contract=off)
endif()

function(tickscope_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/sdk/cpp/include>)
  target_compile_options(${target} PRIVATE ${tickscope_exact_floats})
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /wd5030) # That warning is of GCC's attributes.
    return()
  endif()
  if(MINGW)
    # MinGW's GCC spills AVX registers to a stack that it has not aligned. A unity build outgrows a plain object file.
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj $<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow
    -Wno-missing-field-initializers $<$<BOOL:${TICKSCOPE_WERROR}>:-Werror>
    # GCC 12 raises these falsely inside std::string and std::optional.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
    # GCC 12's own std::stable_sort calls a deprecated function.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
    # Where files are compiled as one, Clang sees a local shadow a neighbouring file's private name. clang-tidy
    # checks each file alone.
    $<$<AND:$<CXX_COMPILER_ID:Clang>,$<BOOL:${CMAKE_UNITY_BUILD}>>:-Wno-shadow>)
  if(TICKSCOPE_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${TICKSCOPE_SANITIZE} -fno-sanitize-recover=all
      -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
    target_link_options(${target} PUBLIC -fsanitize=${TICKSCOPE_SANITIZE})
  endif()
endfunction()

# Declares tickscope::NAME from every .cpp under DIR, or else from SOURCES. USES names the other Tickscope
# libraries that it may call, and LINKS the outside ones.
function(tickscope_library name dir)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;USES;LINKS")
  if(dir)
    file(GLOB_RECURSE arg_SOURCES CONFIGURE_DEPENDS ${dir}/*.cpp)
  endif()
  add_library(tickscope_${name} STATIC ${arg_SOURCES})
  add_library(tickscope::${name} ALIAS tickscope_${name})
  # As with an installed copy, a game that takes the source gets no warnings from these headers.
  set_target_properties(tickscope_${name} PROPERTIES EXPORT_NAME ${name})
  if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(tickscope_${name} PROPERTIES SYSTEM ON)
  endif()
  tickscope_configure(tickscope_${name})
  list(TRANSFORM arg_USES PREPEND tickscope::)
  target_link_libraries(tickscope_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LINKS})
endfunction()
