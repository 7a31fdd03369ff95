#include "engine/store/recording.h"

#include <fmt/core.h>

#include "engine/format/tickrec/messages.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace {

using tickrec::BlockType;
using tickrec::Chunk;
using tickrec::IndexEntry;
using tickrec::Stamp;

constexpr std::size_t cached_bases = 4;
constexpr std::size_t most_cached_chunks = 512;

void add_gap(std::vector<TickRange>& gaps, Tick first, Tick last) {
  if (first > last) return;
  if (!gaps.empty() && first <= gaps.back().last + 1) {
    gaps.back().last = std::max(gaps.back().last, last);
  } else {
    gaps.push_back({first, last});
  }
}

void add_marked_gaps(const Recording& recording, const Chunk& chunk, std::vector<TickRange>& gaps) {
  for (const Stamp& stamp : chunk.stamps) {
    if (stamp.lost) add_gap(gaps, stamp.tick, recording.next_stored(stamp.tick).value_or(stamp.tick + 1) - 1);
  }
}

}  // namespace

bool Recording::refresh() {
  if (finished()) return false;
  const bool grew = reader_.refresh();
  if (finished()) {
    // The index has replaced what a scan found, and the two number the chunks differently if one is damaged.
    entries_taken_ = cached_bytes_ = 0;
    framed_.clear();
    times_ = {};
    cache_.clear();
  }
  if (grew || finished()) marked_gaps_.reset();
  take_entries();
  return grew;
}

bool Recording::take_summary() {
  if (reader_.summary() == 0) return false;
  try {
    auto ids = std::make_shared<IdTable>();
    const std::string payload = tickrec::read_payload(reader_.file(), reader_.summary(), BlockType::summary);
    for (auto& alias : tickrec::decode_summary(payload, [&](Tick tick, double ms) { times_.add(tick, ms); }))
      ids->add(std::move(alias));
    ids_ = std::move(ids);
    return true;
  } catch (const InputError&) {
    times_ = {};
    return false;  // The chunks hold the same.
  }
}

void Recording::take_entries() {
  const bool summarised = take_summary();
  std::shared_ptr<IdTable> grown;  // Copies on other threads may be reading the old one.
  for (; entries_taken_ < reader_.entries().size(); ++entries_taken_) {
    const IndexEntry& found = reader_.entries()[entries_taken_];
    if (found.has(IndexEntry::has_frames)) framed_.push_back(entries_taken_);
    if (summarised || !found.has(IndexEntry::has_times | IndexEntry::has_aliases)) continue;
    const auto chunk = try_chunk(entries_taken_);
    if (!chunk) continue;
    for (const Stamp& stamp : chunk->stamps) {
      if (stamp.time_ms) times_.add(stamp.tick, *stamp.time_ms);
    }
    if (!grown && !chunk->aliases.empty()) ids_ = grown = std::make_shared<IdTable>(*ids_);
    for (const IdTable::Alias& alias : chunk->aliases) grown->add(alias);
  }
}

TickRange Recording::ticks() const {
  return empty() ? TickRange{} : TickRange{entry(0).ticks.first, entry(framed_.size() - 1).ticks.last};
}

std::size_t Recording::place_of(Tick tick) const {
  const auto after = std::ranges::upper_bound(
      framed_, tick, {}, [&](std::size_t number) { return reader_.entries()[number].ticks.first; });
  return std::max<std::ptrdiff_t>(after - framed_.begin(), 1) - 1;
}

std::optional<Chunk> Recording::try_chunk(std::size_t number) const {
  try {
    return reader_.chunk(number, false);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::shared_ptr<const Frame> Recording::base_of(const Chunk& chunk) const {
  for (const auto& [offset, base] : bases_) {
    if (offset == chunk.base) return base;
  }
  const auto block = tickrec::read_block(reader_.file(), chunk.base);
  const bool good = block && block->type == BlockType::base;
  bases_.emplace_front(
      chunk.base,
      std::make_shared<const Frame>(tickrec::decode_base(
          good ? block->payload : tickrec::read_payload(reader_.file(), chunk.base_copy, BlockType::base))));
  if (bases_.size() > cached_bases) bases_.pop_back();
  return bases_.front().second;
}

std::size_t Recording::Loaded::bytes() const {
  std::size_t total = states ? states->bytes() : 0;
  if (!chunk) return total;
  for (const Stamp& stamp : chunk->stamps) total += stamp.extra.size();
  return total;
}

void Recording::trim_cache(std::size_t bytes) const {
  // Two stay whatever their size, so that blending across a chunk's end does not decode both each time.
  while (cache_.size() > 2 && (cached_bytes_ > bytes || cache_.size() > most_cached_chunks)) {
    cached_bytes_ -= cache_.back()->bytes();
    cache_.pop_back();
  }
}

std::shared_ptr<const Recording::Loaded> Recording::load(std::size_t place) const {
  const std::size_t number = framed_[place];
  const auto found = std::ranges::find(cache_, number, &Loaded::number);
  if (found != cache_.end()) {
    cache_.splice(cache_.begin(), cache_, found);
    return cache_.front();
  }
  auto loaded = std::make_shared<Loaded>(Loaded{number, try_chunk(number), std::nullopt});
  try {
    if (const auto& chunk = loaded->chunk; chunk && header().has_frames) {
      loaded->states.emplace(base_of(*chunk),
                             tickrec::read_payload(reader_.file(), chunk->states, BlockType::states),
                             chunk->stamps.size());
    }
  } catch (const InputError&) {
    loaded->states.reset();
    undecodable_.insert(loaded->chunk->states);
  }
  cached_bytes_ += loaded->bytes();
  cache_.push_front(loaded);
  trim_cache(cache_limit_);
  return loaded;
}

void Recording::fill_from_before(std::size_t place, Frame& frame) const {
  constexpr std::size_t farthest = 16;
  for (std::size_t back = 1; back <= std::min(place, farthest); ++back) {
    if (const auto earlier = load(place - back); earlier->states) {
      earlier->states->fill(earlier->chunk->stamps.size() - 1, false, frame);
      return;
    }
  }
}

std::vector<Contact> Recording::contacts_of(const Loaded& loaded, std::size_t index) const {
  const Chunk& chunk = *loaded.chunk;
  if (chunk.contacts == 0) return {};
  try {
    if (contacts_.first != chunk.contacts || contacts_.second->frame_count() != chunk.stamps.size())
      contacts_ = {chunk.contacts,
                   tickrec::DecodedContacts::read(file(), chunk.contacts, chunk.stamps.size())};
    return contacts_.second->of_frame(
        index, [&](std::size_t row, Frame& bodies) { loaded.states->fill(row, false, bodies); });
  } catch (const InputError&) {
    undecodable_.insert(chunk.states);
    return {};  // `find_gaps` reports it. The bodies are still good.
  }
}

Frame Recording::frame(Tick tick, Detail detail) const {
  Frame frame;
  read(tick, detail, frame);
  return frame;
}

void Recording::read(Tick tick, Detail detail, Frame& frame) const {
  read_foreground(tick, detail, frame);
  if (!frame.layout->scenery) return;
  if (whole_.first != frame.layout) whole_ = {frame.layout, whole(frame.layout)};
  frame = whole(std::move(frame), whole_.second);
}

Frame Recording::foreground(Tick tick, Detail detail) const {
  Frame frame;
  read_foreground(tick, detail, frame);
  return frame;
}

void Recording::read_foreground(Tick tick, Detail detail, Frame& frame) const {
  frame = {.states = std::move(frame.states)};
  frame.states.clear();
  if (empty()) return;
  frame.tick = tick = std::clamp(tick, ticks().first, ticks().last);
  frame.time_ms = time_ms(tick);
  const std::size_t place = place_of(tick);
  const auto loaded = load(place);
  frame.lost = !loaded->chunk || (header().has_frames && !loaded->states);
  if (frame.lost) fill_from_before(place, frame);
  if (!loaded->chunk) return;

  const std::vector<Stamp>& stamps = loaded->chunk->stamps;
  const std::size_t index = std::ranges::upper_bound(stamps, tick, {}, &Stamp::tick) - stamps.begin() - 1;
  const Stamp& stamp = stamps[index];
  const bool stored = stamp.tick == tick;
  frame.lost = frame.lost || stamp.lost ||
               (tick > stamps.back().tick && place + 1 < framed_.size() && entry(place + 1).after_gap);
  if (stored) {
    frame.own_time = stamp.time_ms.has_value();
    frame.hash = stamp.hash;
    frame.extra = stamp.extra;
  }
  if (!loaded->states) return;
  loaded->states->fill(index, false, frame);
  try {
    if (stored && (detail == Detail::changes || detail == Detail::everything))
      frame.changes = loaded->states->changes(index);
  } catch (const InputError&) {
    frame.lost = true;
  }
  if (detail >= Detail::contacts) frame.contacts = contacts_of(*loaded, index);
}

BodyRef Recording::definition_at_start(BodyId id) const {
  for (const Change& change : foreground(ticks().first, Detail::changes).changes) {
    if (change.kind == ChangeKind::spawn && change.id == raw(id) && *change.body != BodyDef{.id = id})
      return change.body;
  }
  return nullptr;
}

std::optional<Tick> Recording::next_stored(Tick tick) const {
  if (empty() || tick >= ticks().last) return std::nullopt;
  if (tick < ticks().first) return ticks().first;
  const std::size_t place = place_of(tick);
  const Tick last = entry(place).ticks.last;
  // The first lost tick counts as stored, so that whoever walks the recording meets every gap.
  if (tick >= last)
    return entry(place + 1).after_gap && tick == last ? tick + 1
                                                      : std::max(entry(place + 1).ticks.first, tick + 1);
  const auto loaded = load(place);
  return loaded->chunk ? std::ranges::upper_bound(loaded->chunk->stamps, tick, {}, &Stamp::tick)->tick : last;
}

Tick Recording::tick_at(double time_ms) const {
  auto [low, high] = ticks();
  while (low < high) {
    const Tick middle = low + (high - low + 1) / 2;
    if (this->time_ms(middle) <= time_ms + time_slack_ms(time_ms)) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

std::size_t Recording::read_notes(const std::function<void(Note)>& take, std::size_t from_chunk,
                                  Progress* progress, tickrec::NoteTypes types) const {
  const std::size_t count = reader_.entries().size();
  tickrec::NoteReader notes(reader_, from_chunk, tickrec::NoteSet::events, std::move(types));
  while (const auto tick = notes.next_tick()) {
    if (progress != nullptr)
      progress->report(static_cast<double>(notes.chunks_read()), static_cast<double>(count));
    take(*notes.take_until(*tick));
  }
  return count;
}

std::size_t Recording::first_chunk_reaching(Tick tick) const {
  const std::vector<IndexEntry>& entries = reader_.entries();
  const auto ends_before = [&](const IndexEntry& entry) { return entry.ticks.last < tick; };
  return std::ranges::partition_point(entries, ends_before) - entries.begin();
}

tickrec::NoteReader Recording::notes_from(Tick first, tickrec::NoteSet set, tickrec::NoteTypes types) const {
  tickrec::NoteReader notes(reader_, first_chunk_reaching(first), set, std::move(types));
  while (notes.take_until(first - 1)) {
  }
  return notes;
}

std::optional<std::string> Recording::note_lines(std::size_t chunk) const {
  if (chunk >= reader_.entries().size()) return std::nullopt;
  try {
    return reader_.entries()[chunk].has(IndexEntry::has_notes) ? reader_.chunk(chunk).notes : "";
  } catch (const InputError&) {
    return "";  // `find_gaps` reports it.
  }
}

void Recording::read_messages(TickRange range, const std::function<void(const Message&)>& take,
                              Progress* progress) const {
  const std::vector<IndexEntry>& entries = reader_.entries();
  for (std::size_t number = first_chunk_reaching(range.first);
       number < entries.size() && entries[number].ticks.first <= range.last; ++number) {
    if (progress != nullptr)
      progress->report(static_cast<double>(number), static_cast<double>(entries.size()));
    const auto chunk = entries[number].has(IndexEntry::has_messages) ? try_chunk(number) : std::nullopt;
    if (!chunk) continue;
    std::vector<Message> messages;
    try {
      messages =
          tickrec::decode_messages(tickrec::read_payload(file(), chunk->messages, BlockType::messages));
    } catch (const InputError&) {
      continue;  // `find_gaps` reports it.
    }
    for (const Message& message : messages) {
      if (range.contains(message.tick)) take(message);
    }
  }
}

const std::vector<TickRange>& Recording::marked_gaps() const {
  if (marked_gaps_) return *marked_gaps_;
  std::vector<TickRange>& gaps = marked_gaps_.emplace();
  for (const std::size_t number : framed_) {
    const auto chunk = reader_.entries()[number].has(IndexEntry::has_lost) ? try_chunk(number) : std::nullopt;
    if (chunk) add_marked_gaps(*this, *chunk, gaps);
  }
  return gaps;
}

bool Recording::has_marked_gap(TickRange range) const {
  const auto gap = std::ranges::lower_bound(marked_gaps(), range.first, {}, &TickRange::last);
  return gap != marked_gaps().end() && gap->first <= range.last;
}

std::vector<TickRange> Recording::find_gaps(Progress* progress) const {
  std::vector<TickRange> gaps;
  const auto add = [&](Tick first, Tick last) { add_gap(gaps, first, last); };
  const auto readable = [&](std::uint64_t offset) {
    return tickrec::read_block(reader_.file(), offset).has_value();
  };
  std::pair<std::uint64_t, bool> base{0, true};
  const std::vector<IndexEntry>& entries = reader_.entries();
  for (std::size_t number = 0; number < entries.size(); ++number) {
    if (progress != nullptr)
      progress->report(static_cast<double>(number), static_cast<double>(entries.size()));
    const TickRange range = entries[number].ticks;
    if (entries[number].after_gap)
      add(number > 0 ? std::min(entries[number - 1].ticks.last + 1, range.first - 1) : Tick{},
          range.first - 1);
    const auto chunk = try_chunk(number);
    if (chunk && chunk->messages != 0 && !readable(chunk->messages)) add(range.first, range.last);
    if (chunk && chunk->stamps.empty()) continue;
    if (chunk && header().has_frames && base.first != chunk->base)
      base = {chunk->base, readable(chunk->base) || readable(chunk->base_copy)};
    if (!chunk || (header().has_frames &&
                   !(base.second && readable(chunk->states) && !undecodable_.contains(chunk->states) &&
                     (chunk->contacts == 0 || readable(chunk->contacts))))) {
      add(range.first, range.last);
      continue;
    }
    add_marked_gaps(*this, *chunk, gaps);
  }
  return gaps;
}

std::string explain_gaps(const Recording& recording, const std::vector<TickRange>& gaps) {
  const std::vector<TickRange>& marked = recording.marked_gaps();
  std::vector<TickRange> damaged = gaps;
  std::erase_if(damaged, [&](const TickRange& gap) {
    const auto same = std::ranges::lower_bound(marked, gap.first, {}, &TickRange::first);
    return same != marked.end() && *same == gap;
  });
  std::string text = damaged.empty() ? "" : "the file is damaged at " + describe_gaps(damaged);
  if (marked.empty()) return text;
  return fmt::format(
      "{}{}{} were left out: the recorder could not keep up, or this is a copy of a damaged file", text,
      text.empty() ? "" : ", and ", describe_gaps(marked));
}

std::string describe_gaps(const std::vector<TickRange>& gaps) {
  constexpr std::size_t most_named = 5;
  std::string text = "ticks ";
  for (std::size_t i = 0; i < std::min(gaps.size(), most_named); ++i)
    text += fmt::format("{}{} to {}", i > 0 ? ", " : "", gaps[i].first, gaps[i].last);
  return gaps.size() > most_named ? fmt::format("{} and {} more runs", text, gaps.size() - most_named) : text;
}

}  // namespace tickscope
