#include "engine/format/tickrec/chunk.h"

#include "engine/format/json/lone_hash.h"
#include "engine/format/json/value.h"
#include "engine/model/limits.h"

namespace tickscope::tickrec {
namespace {

enum StampFlag : std::uint8_t { has_time = 1, has_hash = 2, is_lost = 4, has_extra = 8 };

std::uint8_t flags_of(const Stamp& stamp) {
  return (stamp.time_ms ? has_time : 0) | (stamp.hash ? has_hash : 0) | (stamp.lost ? is_lost : 0) |
         (stamp.extra.empty() ? 0 : has_extra);
}

Tick advance(ByteReader& in, Tick from) {
  return from + static_cast<std::int64_t>(in.varint(limits::tick - raw(from)));
}

void write_aliases(ByteWriter& out, std::span<const IdTable::Alias> aliases) {
  ByteWriter rows;
  std::uint32_t previous = 0;
  for (const auto& [number, id] : aliases) {
    rows.varint(number - std::exchange(previous, number));
    write_key(rows, id);
  }
  out.compressed(rows.bytes());
}

std::vector<IdTable::Alias> read_aliases(ByteReader& in) {
  const std::string bytes = in.compressed();
  ByteReader rows(bytes);
  std::vector<IdTable::Alias> aliases;
  for (std::uint32_t number = 0; rows.remaining() > 0;) {
    const std::size_t step = rows.varint(UINT32_MAX - number);
    if (step == 0) throw InputError("an alias is given twice");
    aliases.push_back({number += step, read_key(rows)});
  }
  return aliases;
}

double read_time(ByteReader& in) {
  const auto time_ms = in.fixed<double>();
  if (!std::isfinite(time_ms)) throw InputError("a frame's time is not finite");
  return time_ms;
}

}  // namespace

Extra checked_extra(std::string_view text) {
  if (!text.empty() && !lone_hash(text) &&
      (text.find('\n') != std::string_view::npos ||
       JsonDocument("{" + Extra(text) + "}").root().members().empty())) {
    throw InputError("extra fields are not JSON");
  }
  return Extra(text);
}

void write_key(ByteWriter& out, const Key& key) {
  out.varint(2 * key.text.size() + (key.is_string ? 1 : 0));
  out.append(key.text);
}

Key read_key(ByteReader& in) {
  const std::size_t head = in.varint(2 * limits::id_bytes + 1);
  Key key{std::string(in.take(head / 2)), head % 2 == 1};
  if (key.is_string) return key;
  // Digits go into JSON output as they are.
  const std::string_view digits = std::string_view(key.text).substr(key.text.starts_with('-') ? 1 : 0);
  if (digits.empty() || digits.size() > 20 || (digits[0] == '0' && key.text != "0") ||
      !std::ranges::all_of(digits, [](char c) { return c >= '0' && c <= '9'; }))
    throw InputError("an id is not a number");
  return key;
}

void SummaryWriter::add_time(Tick tick, double time_ms) {
  times_.varint(tick - std::exchange(last_, tick));
  times_.fixed(time_ms);
}

std::string SummaryWriter::encode(std::span<const IdTable::Alias> aliases) const {
  ByteWriter out;
  out.compressed(times_.bytes());
  write_aliases(out, aliases);
  return out.bytes();
}

std::vector<IdTable::Alias> decode_summary(std::string_view payload,
                                           const std::function<void(Tick, double)>& take_time) {
  ByteReader in(payload);
  const std::string bytes = in.compressed();
  ByteReader times(bytes);
  for (Tick tick{}; times.remaining() > 0;) {
    tick = advance(times, tick);
    take_time(tick, read_time(times));
  }
  return read_aliases(in);
}

IndexEntry IndexEntry::of(const Chunk& chunk, std::uint64_t offset, Tick previous_last) {
  IndexEntry entry{offset, {previous_last, previous_last}};
  entry.flags = (chunk.has_notes || !chunk.notes.empty() ? has_notes : 0) |
                (chunk.messages != 0 ? has_messages : 0) | (chunk.aliases.empty() ? 0 : has_aliases);
  if (!chunk.stamps.empty()) entry.ticks = {chunk.stamps.front().tick, chunk.stamps.back().tick};
  for (const Stamp& stamp : chunk.stamps)
    entry.flags |= has_frames | (stamp.time_ms ? has_times : 0) | (stamp.lost ? has_lost : 0);
  return entry;
}

std::string encode_chunk(const Chunk& chunk) {
  ByteWriter out;
  for (const std::uint64_t number :
       {chunk.sequence, chunk.base, chunk.base_copy, chunk.states, chunk.contacts})
    out.varint(number);
  // Stamps go in runs of successive ticks with the same flags, so that a usual tick costs only its hash.
  ByteWriter runs;
  const std::vector<Stamp>& stamps = chunk.stamps;
  for (std::size_t begin = 0, end = 0; begin < stamps.size(); begin = end) {
    const std::uint8_t flags = flags_of(stamps[begin]);
    end = begin + 1;
    while (end < stamps.size() && stamps[end].tick == stamps[end - 1].tick + 1 &&
           flags_of(stamps[end]) == flags)
      ++end;
    runs.varint(stamps[begin].tick - (begin == 0 ? Tick{} : stamps[begin - 1].tick + 1));
    runs.varint(end - begin);
    runs.fixed(flags);
    for (std::size_t i = begin; i < end; ++i) {
      if (stamps[i].time_ms) runs.fixed(*stamps[i].time_ms);
      if (stamps[i].hash) runs.fixed(*stamps[i].hash);
      if (!stamps[i].extra.empty()) runs.counted(stamps[i].extra);
    }
  }
  out.compressed(runs.bytes());
  out.compressed(chunk.notes);
  if (chunk.messages != 0 || !chunk.aliases.empty()) {
    out.varint(chunk.messages);
    write_aliases(out, chunk.aliases);
  }
  return out.bytes();
}

Chunk decode_chunk(std::string_view payload, bool with_notes) {
  ByteReader in(payload);
  Chunk chunk;
  for (std::uint64_t* number :
       {&chunk.sequence, &chunk.base, &chunk.base_copy, &chunk.states, &chunk.contacts})
    *number = in.varint();
  const std::string run_bytes = in.compressed();
  ByteReader runs(run_bytes);
  for (Tick next{}; runs.remaining() > 0;) {
    if (raw(next) > limits::tick) throw InputError("a tick is out of range");
    next = advance(runs, next);
    const std::size_t count = runs.varint(
        std::min<std::uint64_t>(most_chunk_frames - chunk.stamps.size(), limits::tick - raw(next) + 1));
    const auto flags = runs.fixed<std::uint8_t>();
    for (std::size_t i = 0; i < count; ++i, ++next) {
      Stamp& stamp = chunk.stamps.emplace_back(Stamp{.tick = next, .lost = (flags & is_lost) != 0});
      if ((flags & has_time) != 0) stamp.time_ms = read_time(runs);
      if ((flags & has_hash) != 0) stamp.hash = runs.fixed<std::uint64_t>();
      if ((flags & has_extra) != 0) stamp.extra = checked_extra(runs.counted());
    }
  }
  chunk.has_notes = ByteReader(in).varint() > 0;
  if (with_notes) {
    chunk.notes = in.compressed();
  } else if (in.varint() > 0) {
    in.counted();
  }
  if (in.remaining() > 0) {
    chunk.messages = in.varint();
    chunk.aliases = read_aliases(in);
  }
  return chunk;
}

std::string encode_index(const Index& index) {
  ByteWriter out;
  out.fixed<std::uint8_t>(index.ending.complete ? 1 : 0);
  out.counted(index.ending.extra);
  out.varint(index.entries.size());
  IndexEntry previous;
  for (const IndexEntry& entry : index.entries) {
    out.varint(entry.offset - previous.offset);
    out.varint(entry.ticks.first - previous.ticks.last);
    out.varint(entry.ticks.last - entry.ticks.first);
    out.fixed(entry.flags);
    previous = entry;
  }
  if (index.summary != 0) out.varint(index.summary);
  return out.bytes();
}

Index decode_index(std::string_view payload) {
  ByteReader in(payload);
  Index index;
  index.ending.complete = in.fixed<std::uint8_t>() != 0;
  index.ending.extra = checked_extra(in.counted());
  index.entries.resize(in.varint(in.remaining() / 4));
  IndexEntry previous;
  for (IndexEntry& entry : index.entries) {
    entry.offset = previous.offset + in.varint();
    entry.ticks.first = advance(in, previous.ticks.last);
    entry.ticks.last = advance(in, entry.ticks.first);
    entry.flags = in.fixed<std::uint8_t>();
    previous = entry;
  }
  if (in.remaining() > 0) index.summary = in.varint();
  return index;
}

}  // namespace tickscope::tickrec
