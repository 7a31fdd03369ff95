# Every outside library comes from the system. `./dev` lists the Debian packages.

include(${CMAKE_CURRENT_LIST_DIR}/find_libraries.cmake)
tickscope_find_recorder_libraries(REQUIRED)
find_package(nlohmann_json REQUIRED)
if(TICKSCOPE_BUILD_APP OR TICKSCOPE_BUILD_TESTS)
  tickscope_find_engine_libraries(REQUIRED)
  find_package(RapidJSON REQUIRED)
endif()
if(TICKSCOPE_BUILD_APP)
  tickscope_find_window_libraries(REQUIRED)
  find_package(CLI11 REQUIRED)
endif()
