#include "engine/format/tickrec/note_reader.h"

#include "engine/format/json/record_json.h"
#include "engine/format/tickrec/messages.h"

namespace tickscope::tickrec {

void NoteReader::read_chunk(std::size_t number) {
  const IndexEntry& entry = reader_->entries()[number];
  const bool with_messages = set_ == NoteSet::stored && entry.has(IndexEntry::has_messages);
  if (!with_messages && !entry.has(IndexEntry::has_notes)) return;
  Chunk chunk = reader_->chunk(number);
  lines_ = std::move(chunk.notes);
  position_ = 0;
  if (!with_messages) return;
  messages_ = decode_messages(read_payload(reader_->file(), chunk.messages, BlockType::messages));
  next_message_ = 0;
}

bool NoteReader::is_unwanted(std::string_view line) const {
  constexpr std::string_view start = R"({"type":")";
  if (types_.empty() || !line.starts_with(start)) return false;
  const std::string_view type = line.substr(start.size(), line.find('"', start.size()) - start.size());
  return type != "tickscope:pass" && std::ranges::find(types_, type) == types_.end();
}

void NoteReader::read_line() {
  const std::string_view rest = std::string_view(lines_).substr(position_);
  const std::string_view line = rest.substr(0, rest.find('\n'));
  position_ += line.size() + 1;
  if (is_unwanted(line)) return;
  const ReadContext context{.version = reader_->header().version};
  Note note = read_note(JsonDocument(line).root(), context);
  if (const auto* other = std::get_if<PassRecord>(&note); other == nullptr || set_ == NoteSet::stored) {
    next_ = std::move(note);
  } else if (!other->standing.empty()) {
    next_ = read_note(JsonDocument(other->standing).root(), context);
  }
}

bool NoteReader::message_is_next() const {
  return next_message_ < messages_.size() && (!next_ || messages_[next_message_].tick < tick_of(*next_));
}

std::optional<Tick> NoteReader::next_tick() {
  while (!next_ && (position_ < lines_.size() || !message_is_next())) {
    if (position_ >= lines_.size() && next_chunk_ >= reader_->entries().size()) return std::nullopt;
    try {
      position_ < lines_.size() ? read_line() : read_chunk(next_chunk_++);
    } catch (const InputError&) {
      continue;  // `Recording::find_gaps` reports it.
    }
  }
  return message_is_next() ? messages_[next_message_].tick : tick_of(*next_);
}

std::optional<Note> NoteReader::take_until(Tick last) {
  const std::optional<Tick> tick = next_tick();
  if (!tick || *tick > last) return std::nullopt;
  if (message_is_next()) return std::move(messages_[next_message_++]);
  return std::exchange(next_, std::nullopt);
}

}  // namespace tickscope::tickrec
