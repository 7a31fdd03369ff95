// Bounds on what a file may hold, far above real use. docs/reference/limits.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tickscope::limits {

constexpr std::size_t bodies = 500'000;
constexpr std::size_t polygon_points = 2'000;
constexpr std::size_t chain_points = 100'000;
constexpr std::size_t line_bytes = 64 << 20;
constexpr std::size_t block_bytes = 512 << 20;
constexpr std::size_t nesting = 64;
constexpr std::size_t peers = 128;
constexpr std::size_t id_bytes = 1'024;  ///< Of an id, a key or a peer's name.
/// How far a rollback may go back, and how late a record may come.
constexpr std::int64_t reorder_ticks = 1'000;
constexpr std::size_t reorder_bytes = 128 << 20;
constexpr double clock_step_ms = 2'000;        ///< How far a log's clock may step back.
constexpr std::size_t banner_bytes = 1 << 20;  ///< Of other output before a log's first record.
constexpr int iterations = 1'000;
constexpr double scene_coordinate = 1e6;
constexpr double scene_setting = 1e12;  ///< An angle, a density, a stiffness and the like.
constexpr double min_tick_hz = 0.01;
constexpr double max_tick_hz = 100'000;
/// Every tick up to here is exact as a double, which JSON numbers are.
constexpr std::int64_t tick = std::int64_t{1} << 53;

}  // namespace tickscope::limits
