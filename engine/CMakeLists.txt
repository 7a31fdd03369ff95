# Each library may call only those that it USES; a call to any other fails to link in its own tests.
tickscope_library(model model)
# Another system takes a folder of its own in place of platform/posix.
file(GLOB sources CONFIGURE_DEPENDS platform/*.cpp platform/posix/*.cpp)
tickscope_library(platform "" SOURCES ${sources} LINKS fmt::fmt Threads::Threads)
tickscope_library(lagcomp lagcomp USES model)
# engine/format makes two libraries, so that a recorder does not link what only reads text files.
file(GLOB sources CONFIGURE_DEPENDS format/*.cpp format/json/*.cpp format/tickrec/*.cpp)
tickscope_library(format "" SOURCES ${sources} USES model platform LINKS fmt::fmt
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PkgConfig::tickscope_libzstd PkgConfig::tickscope_libxxhash)
foreach(library IN ITEMS format lagcomp)
  target_compile_options(tickscope_${library} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3>) # Vectorises their loops.
endforeach()
if(NOT TICKSCOPE_BUILD_APP AND NOT TICKSCOPE_BUILD_TESTS)
  return()
endif()

if(TICKSCOPE_BUILD_APP)
  tickscope_library(installed_fonts platform/fontconfig LINKS PkgConfig::tickscope_fontconfig)
endif()

file(GLOB sources CONFIGURE_DEPENDS format/jsonl/*.cpp format/scene/*.cpp format/text/*.cpp)
tickscope_library(text_formats "" SOURCES ${sources} USES format
  LINKS fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> simdjson::simdjson Iconv::Iconv
  PkgConfig::tickscope_libarchive)
target_compile_options(tickscope_text_formats PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3>)
target_include_directories(tickscope_text_formats SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
tickscope_library(store store USES text_formats LINKS fmt::fmt PkgConfig::tickscope_libxxhash Threads::Threads)
tickscope_library(analysis analysis USES store lagcomp LINKS fmt::fmt)
tickscope_library(report report USES analysis LINKS fmt::fmt)
tickscope_library(sim sim USES analysis LINKS box2d::box2d fmt::fmt PkgConfig::tickscope_libxxhash)
set_source_files_properties(sim/simulation.cpp PROPERTIES COMPILE_DEFINITIONS
  "TICKSCOPE_BUILD=\"Tickscope ${PROJECT_VERSION}, Box2D ${box2d_VERSION}, ${CMAKE_SYSTEM_PROCESSOR}\"")
tickscope_library(games games USES sim LINKS fmt::fmt)
foreach(scene arena joints sandbox)
  tickscope_embed(tickscope_games ${scene}_scene ${PROJECT_SOURCE_DIR}/assets/scenes/${scene}.json)
endforeach()
file(GLOB glitch_scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/scenes/glitches/*.json)
foreach(file IN LISTS glitch_scenes)
  cmake_path(GET file STEM scene)
  string(REPLACE - _ scene ${scene})
  tickscope_embed(tickscope_games ${scene} ${file})
endforeach()
