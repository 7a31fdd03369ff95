// The block that commits a run of ticks, and the index that lists those blocks.
#pragma once

#include "engine/format/writer.h"

namespace tickscope::tickrec {

constexpr std::size_t most_chunk_frames = 4096;

/// All that a frame holds but its bodies and contacts.
struct Stamp {
  Tick tick{};
  std::optional<double> time_ms;
  std::optional<std::uint64_t> hash;
  bool lost = false;
  Extra extra;
};

struct Chunk {
  std::uint64_t sequence = 0;
  std::vector<Stamp> stamps;  ///< Empty in a chunk that holds only notes of the previous chunk's last tick.
  std::string notes;          ///< JSON Lines.
  // Offsets in the file, or 0 for none. The base is written twice.
  std::uint64_t base = 0;
  std::uint64_t base_copy = 0;
  std::uint64_t states = 0;
  std::uint64_t contacts = 0;
};

struct IndexEntry {
  static constexpr std::uint8_t has_frames = 1;
  static constexpr std::uint8_t has_notes = 2;
  static constexpr std::uint8_t has_times = 4;
  static constexpr std::uint8_t has_lost = 8;

  std::uint64_t offset = 0;
  TickRange ticks;  ///< For a chunk with no frames, the previous chunk's last tick.
  std::uint8_t flags = 0;
  bool after_gap = false;  ///< A chunk before this one is missing. Only a scan finds that.

  static IndexEntry of(const Chunk& chunk, std::uint64_t offset, Tick previous_last);
  bool has(std::uint8_t flag) const { return (flags & flag) != 0; }
};

struct Index {
  std::vector<IndexEntry> entries;
  Ending ending;
};

std::string encode_chunk(const Chunk& chunk);
Chunk decode_chunk(std::string_view payload);
std::string encode_index(const Index& index);
Index decode_index(std::string_view payload);

}  // namespace tickscope::tickrec
