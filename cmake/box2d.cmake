# Gives box2d::box2d: the system's where that is known to give the released replays' bits, or else one that is
# compiled here. docs/reference/determinism.md has the reasons.

set(TICKSCOPE_BOX2D_SOURCE "" CACHE PATH "A folder with Box2D 2.4.1's source, to compile with Tickscope's flags")
if(TICKSCOPE_BOX2D_SOURCE)
  file(GLOB_RECURSE sources ${TICKSCOPE_BOX2D_SOURCE}/src/b2_*.cpp)
  if(NOT sources)
    message(FATAL_ERROR "TICKSCOPE_BOX2D_SOURCE: ${TICKSCOPE_BOX2D_SOURCE} holds no source of Box2D 2.4.1")
  endif()
  add_library(tickscope_box2d STATIC ${sources})
  add_library(box2d::box2d ALIAS tickscope_box2d)
  set_target_properties(tickscope_box2d PROPERTIES EXPORT_NAME box2d UNITY_BUILD OFF)
  target_include_directories(tickscope_box2d PRIVATE ${CMAKE_CURRENT_LIST_DIR}/box2d ${TICKSCOPE_BOX2D_SOURCE}/src)
  target_include_directories(tickscope_box2d SYSTEM PUBLIC $<BUILD_INTERFACE:${TICKSCOPE_BOX2D_SOURCE}/include>)
  target_compile_options(tickscope_box2d PRIVATE ${tickscope_exact_floats})
  tickscope_refuse_later_box2d(REQUIRED ${TICKSCOPE_BOX2D_SOURCE}/include)
  set(box2d_VERSION 2.4.1)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  tickscope_find_box2d(REQUIRED)
else()
  message(FATAL_ERROR "With this system's own Box2D, replays from other machines would not verify. Unpack the source "
    "of Box2D 2.4.1, and give its folder as -DTICKSCOPE_BOX2D_SOURCE=FOLDER.")
endif()
