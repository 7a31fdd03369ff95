// Bounds on what a file may hold, far above real use. docs/reference/limits.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tickscope::limits {

constexpr std::size_t bodies = 200'000;
constexpr std::size_t polygon_points = 2'000;
constexpr std::size_t chain_points = 100'000;
constexpr std::size_t line_bytes = 64 << 20;
constexpr std::size_t block_bytes = 512 << 20;
constexpr std::size_t nesting = 64;
constexpr int iterations = 1'000;
constexpr double scene_coordinate = 1e6;
constexpr double scene_setting = 1e12;  ///< An angle, a density, a stiffness and the like.
constexpr double min_tick_hz = 0.01;
constexpr double max_tick_hz = 100'000;
/// Every tick up to here is exact as a double, which JSON numbers are.
constexpr std::int64_t tick = std::int64_t{1} << 53;

}  // namespace tickscope::limits
