# `./dev bench` builds and runs these. They are part of the usual build only so that they keep compiling.
add_executable(stock_box2d stock/stock_box2d.cpp ${PROJECT_SOURCE_DIR}/engine/games/tumbler.cpp)
target_link_libraries(stock_box2d PRIVATE tickscope::recorder box2d::box2d)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bench ${sources})
target_link_libraries(bench PRIVATE tickscope::panels fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(bench PRIVATE TICKSCOPE_STOCK_BOX2D="$<TARGET_FILE:stock_box2d>"
                                         TICKSCOPE_PROGRAM="$<TARGET_FILE:tickscope>")
add_dependencies(bench stock_box2d tickscope)
foreach(program IN ITEMS bench stock_box2d)
  tickscope_configure(${program})
  target_compile_definitions(${program} PRIVATE TICKSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endforeach()
