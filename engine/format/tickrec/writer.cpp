#include "engine/format/tickrec/writer.h"

#include "engine/format/json/record_json.h"
#include "engine/format/tickrec/bytes.h"
#include "engine/format/tickrec/contacts.h"
#include "engine/format/tickrec/messages.h"
#include "engine/format/tickrec/states.h"
#include "engine/model/simulated_notes.h"
#include "tickscope/model/frame_builder.h"

namespace tickscope::tickrec {
namespace {

/// Fewer frames a chunk seek faster and compress worse.
constexpr double frames_a_chunk = 32;
constexpr std::size_t most_held_bytes = 16 << 20;
constexpr std::size_t most_note_bytes = 4 << 20;

}  // namespace

Writer::Writer(std::shared_ptr<File> file, const Header& header, IdTableRef ids, bool quick)
    : file_(std::move(file)),
      ids_(std::move(ids)),
      has_frames_(header.has_frames),
      quick_(quick),
      with_summary_(header.version >= 2),
      tick_hz_(header.tick_hz),
      // Never more than a second's worth, which is then the most that a crash loses.
      chunk_frames_(static_cast<std::size_t>(
          std::clamp(header.tick_hz, 1.0, has_frames_ ? frames_a_chunk : most_chunk_frames))) {
  ByteWriter out;
  out.append(signature);
  out.fixed<std::uint32_t>(ids_->aliases().empty() ? header.version : 2);
  unwritten_ = out.bytes();
  offset_ = unwritten_.size();
  ByteWriter payload;
  payload.compressed(header_json(header, false));
  header_ = payload.bytes();
  add_block(BlockType::header, header_);
  write_out();
}

std::uint64_t Writer::add_block(BlockType type, std::string_view payload) {
  const std::string block = frame_block(type, payload);
  unwritten_ += block;
  return std::exchange(offset_, offset_ + block.size());
}

void Writer::write_out() { file_->append(std::exchange(unwritten_, {})); }

void Writer::write(const Frame& frame) {
  const bool new_scenery = has_frames_ && !frames_.empty() && frame.layout->scenery != layout_->scenery;
  if (chunk_.stamps.size() >= chunk_frames_ || held_bytes_ > most_held_bytes || new_scenery) flush();
  chunk_.stamps.push_back({frame.tick, frame.own_time ? std::optional(frame.time_ms) : std::nullopt,
                           frame.hash, frame.lost, frame.extra});
  if (with_summary_ && frame.own_time) summary_.add_time(frame.tick, frame.time_ms);
  held_bytes_ += frame.extra.size();
  if (!has_frames_) return;
  frames_.emplace_back(frame).changes = changes_since(std::exchange(layout_, frame.layout), frame);
  held_bytes_ += frame.states.size() * sizeof(BodyState) + frame.contacts.size() * sizeof(Contact) +
                 frame.changes.size() * sizeof(Shape);
}

void Writer::write(const Note& note) {
  if (!has_frames_ && is_simulation_output(note)) return;
  if (chunk_.notes.size() > most_note_bytes) flush();
  if (const auto* message = std::get_if<Message>(&note)) {
    if (held_bytes_ > most_held_bytes) flush();
    messages_.push_back(*message);
    held_bytes_ += sizeof(Message) + message->peer.size() + message->kind.size() + message->key.text.size() +
                   message->extra.size();
    return;
  }
  const std::string line = note_json(note);
  chunk_.notes.append(line).push_back('\n');
  held_bytes_ += line.size();
}

void Writer::add_frames() {
  // A new base pays once the old one has wasted as much as both copies of a new one would take.
  // After a flood of spawns it pays at once, since each seek would have to read them all.
  constexpr std::size_t flood = 256;
  const bool flooded = frames_[0].states.size() > 2 * base_.states.size() + flood;
  const bool rebase = chunk_.base == 0 || flooded || stale_bytes_ > 2 * base_bytes_ ||
                      frames_[0].layout->scenery != base_.layout->scenery;
  std::string base;
  if (rebase) {
    base_ = {.tick = frames_[0].tick, .layout = frames_[0].layout, .states = frames_[0].states};
    base = encode_base(base_);
    base_bytes_ = base.size();
    stale_bytes_ = 0;
    chunk_.base = add_block(BlockType::base, base);
  }
  const EncodedStates states = encode_states(base_, frames_);
  stale_bytes_ += states.stale_bytes;
  chunk_.states = add_block(BlockType::states, states.payload);
  const bool touching =
      std::ranges::any_of(frames_, [](const Frame& frame) { return !frame.contacts.empty(); });
  chunk_.contacts = touching ? add_contacts() : 0;
  previous_ = std::move(frames_.back());
  if (rebase) chunk_.base_copy = add_block(BlockType::base, base);
}

std::uint64_t Writer::add_contacts() {
  EncodedContacts contacts =
      quick_ ? encode_contacts_plainly(frames_) : encode_contacts(previous_, frames_, tick_hz_);
  // An earlier release would pass over a D block and show no contacts, so the version must make it refuse.
  if (contacts.type == BlockType::derived_contacts && !version_raised_) {
    version_raised_ = file_->overwrite(version_offset, {&derived_contacts_version, 1});
    if (!version_raised_) contacts = encode_contacts_plainly(frames_);
  }
  return add_block(contacts.type, contacts.payload);
}

void Writer::flush() {
  if (chunk_.stamps.empty() && chunk_.notes.empty() && messages_.empty()) return;
  const QuickPacking packing(quick_);
  if (!frames_.empty()) add_frames();
  if (!messages_.empty()) chunk_.messages = add_block(BlockType::messages, encode_messages(messages_));
  const auto fresh =
      std::span(ids_->aliases()).subspan(std::exchange(aliases_written_, ids_->aliases().size()));
  chunk_.aliases.assign(fresh.begin(), fresh.end());
  const std::uint64_t offset = add_block(BlockType::chunk, encode_chunk(chunk_));
  std::vector<IndexEntry>& entries = index_.entries;
  entries.push_back(IndexEntry::of(chunk_, offset, entries.empty() ? Tick{} : entries.back().ticks.last));
  chunk_ = {.sequence = chunk_.sequence + 1, .base = chunk_.base, .base_copy = chunk_.base_copy};
  frames_.clear();
  messages_.clear();
  held_bytes_ = 0;
  write_out();
}

void Writer::finish(const Ending& ending) {
  flush();
  index_.ending = ending;
  if (with_summary_) index_.summary = add_block(BlockType::summary, summary_.encode(ids_->aliases()));
  add_block(BlockType::header, header_);  // A spare, far from the first.
  ByteWriter trailer;
  trailer.fixed(add_block(BlockType::index, encode_index(index_)));
  trailer.append(trailer_mark);
  unwritten_ += trailer.bytes();
  write_out();
}

}  // namespace tickscope::tickrec
