#include "engine/format/tickrec/note_reader.h"

#include "engine/format/json/record_json.h"

namespace tickscope::tickrec {

std::optional<Tick> NoteReader::next_tick() {
  while (!next_) {
    if (position_ >= lines_.size() && next_chunk_ >= reader_->entries().size()) return std::nullopt;
    try {
      if (position_ < lines_.size()) {
        const std::string_view rest = std::string_view(lines_).substr(position_);
        const std::string_view line = rest.substr(0, rest.find('\n'));
        position_ += line.size() + 1;
        next_ = read_note(JsonDocument(line).root());
      } else if (const std::size_t number = next_chunk_++;
                 reader_->entries()[number].has(IndexEntry::has_notes)) {
        lines_ = reader_->chunk(number).notes;
        position_ = 0;
      }
    } catch (const InputError&) {
      continue;  // `Recording::find_gaps` reports it.
    }
  }
  return tick_of(*next_);
}

std::optional<Note> NoteReader::take_until(Tick last) {
  const std::optional<Tick> tick = next_tick();
  return tick && *tick <= last ? std::exchange(next_, std::nullopt) : std::nullopt;
}

}  // namespace tickscope::tickrec
