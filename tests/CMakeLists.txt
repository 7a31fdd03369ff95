find_package(GTest REQUIRED)
include(GoogleTest)

# Within a folder, posix/ and windows/ hold the tests that only that system can run.
if(WIN32)
  set(other_system posix)
else()
  set(other_system windows)
endif()
if(CMAKE_CROSSCOMPILING)
  set(CMAKE_GTEST_DISCOVER_TESTS_DISCOVERY_MODE PRE_TEST)
endif()

# One program for each folder, which mirrors a folder of the source and links only the libraries named.
function(tickscope_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX /${folder}/${other_system}/)
  add_executable(${folder}_tests ${sources})
  tickscope_configure(${folder}_tests)
  list(TRANSFORM ARGN PREPEND tickscope:: OUTPUT_VARIABLE libraries)
  target_link_libraries(${folder}_tests PRIVATE ${libraries} fmt::fmt GTest::gtest_main)
  target_compile_definitions(${folder}_tests PRIVATE TICKSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # The code under test is optimised; the tests themselves only need to compile fast.
  target_compile_options(${folder}_tests PRIVATE -O0)
  gtest_discover_tests(${folder}_tests TEST_PREFIX ${folder}. NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60)
endfunction()

tickscope_tests(model model)
tickscope_tests(lagcomp lagcomp)
tickscope_tests(platform platform)
tickscope_tests(format text_formats)
target_link_libraries(format_tests PRIVATE nlohmann_json::nlohmann_json)
tickscope_tests(sim games)
target_link_libraries(sim_tests PRIVATE box2d::box2d)
tickscope_tests(games games)
tickscope_tests(golden games)

tickscope_tests(report report)
# These take the games only to make recordings to read.
tickscope_tests(store games)
tickscope_tests(analysis games report)
# All that is divided among cores is tested in one program, which ThreadSanitizer runs.
tickscope_tests(cores games)
# These tests need Box2D as a game has it, so they take one scene's file and not the simulation, which changes it.
tickscope_tests(sdk recorder store lagcomp)
target_sources(sdk_tests PRIVATE ../engine/games/tumbler.cpp)
target_link_libraries(sdk_tests PRIVATE tickscope_c_objects box2d::box2d PkgConfig::tickscope_cpp-httplib ${CMAKE_DL_LIBS})
# cpp-httplib brings the system's socket headers, whose macros must not reach other files.
set_source_files_properties(sdk/collector_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(WIN32)
  target_compile_definitions(sdk_tests PRIVATE TICKSCOPE_EXPORTS)
  set_source_files_properties(sdk/windows/headers_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  if(TICKSCOPE_BUILD_APP)
    tickscope_tests(ui view_model)
    tickscope_tests(console store)
    add_dependencies(console_tests tickscope)
    target_compile_definitions(console_tests PRIVATE TICKSCOPE_PROGRAM="$<TARGET_FILE:tickscope_console>")
  endif()
  # The rest need a POSIX shell or an X server. They reach Windows' program through Wine: see cross/windows/test.sh.
  return()
endif()

# glibc picks its trigonometry by CPU; this makes it pick the other variant.
add_test(NAME golden.WithoutFusedMultiplyAdd COMMAND golden_tests --gtest_filter=Golden.*)
set_tests_properties(golden.WithoutFusedMultiplyAdd PROPERTIES
  ENVIRONMENT "GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4")
tickscope_tests(no_physics analysis)
find_package(rapidcheck REQUIRED)
tickscope_tests(fuzz games report)
target_link_libraries(fuzz_tests PRIVATE rapidcheck)

# Only Clang links libFuzzer. Other builds still compile the driver, so that it is linted.
add_library(fuzz_driver OBJECT fuzzer/fuzzer.cpp)
tickscope_configure(fuzz_driver)
if(TICKSCOPE_SANITIZE MATCHES "fuzzer")
  add_executable(fuzzer fuzz/targets.cpp)
  tickscope_configure(fuzzer)
  target_compile_definitions(fuzzer PRIVATE TICKSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(fuzzer PRIVATE fuzz_driver tickscope::games tickscope::report -fsanitize=fuzzer)
endif()

if(TICKSCOPE_BUILD_APP)
  tickscope_tests(ui view_model)
  tickscope_tests(render render)
  tickscope_tests(monkey debugger)
  target_link_libraries(monkey_tests PRIVATE SDL2::SDL2)
  foreach(folder IN ITEMS app window install)
    tickscope_tests(${folder} text_formats)
    add_dependencies(${folder}_tests tickscope)
    target_compile_definitions(${folder}_tests PRIVATE TICKSCOPE_PROGRAM="$<TARGET_FILE:tickscope>")
  endforeach()
  target_link_libraries(window_tests PRIVATE tickscope::games)
  add_dependencies(install_tests tickscope_manual tickscope_c)
  target_compile_definitions(install_tests PRIVATE TICKSCOPE_BUILD_DIR="${PROJECT_BINARY_DIR}")
  add_subdirectory(bench)

  # The examples are built from the installed package by the install tests, and here so that they are linted.
  file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sdk/cpp/examples/*/*.cpp)
  add_library(examples OBJECT EXCLUDE_FROM_ALL ${examples})
  set_target_properties(examples PROPERTIES UNITY_BUILD OFF)
  tickscope_configure(examples)
  target_link_libraries(examples PRIVATE tickscope::recorder)
endif()
