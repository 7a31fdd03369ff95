// The block that commits a run of ticks, and the index that lists those blocks.
#pragma once

#include <functional>

#include "engine/format/tickrec/bytes.h"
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
  std::uint64_t messages = 0;
  std::vector<IdTable::Alias> aliases;  ///< Those that no earlier chunk has.
  bool has_notes = false;               ///< Set on decoding, also if they were left packed.
};

struct IndexEntry {
  static constexpr std::uint8_t has_frames = 1;
  static constexpr std::uint8_t has_notes = 2;
  static constexpr std::uint8_t has_times = 4;
  static constexpr std::uint8_t has_lost = 8;
  static constexpr std::uint8_t has_messages = 16;
  static constexpr std::uint8_t has_aliases = 32;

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
  std::uint64_t summary = 0;  ///< Its offset, or 0 for none.
};

/// All that opening a recording needs from its chunks, so that a finished file opens without reading them.
class SummaryWriter {
 public:
  void add_time(Tick tick, double time_ms);
  std::string encode(std::span<const IdTable::Alias> aliases) const;

 private:
  ByteWriter times_;
  Tick last_{};
};

/// Gives each frame's own time to `take_time`, in order, and returns the aliases.
std::vector<IdTable::Alias> decode_summary(std::string_view payload,
                                           const std::function<void(Tick, double)>& take_time);

/// Extra text is copied into JSON output as it is, so it must be members of an object.
Extra checked_extra(std::string_view text);
void write_key(ByteWriter& out, const Key& key);
Key read_key(ByteReader& in);

std::string encode_chunk(const Chunk& chunk);
Chunk decode_chunk(std::string_view payload, bool with_notes = true);
std::string encode_index(const Index& index);
Index decode_index(std::string_view payload);

}  // namespace tickscope::tickrec
