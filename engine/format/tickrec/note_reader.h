// Reads the notes of a .tickrec one at a time, so that memory does not grow with their number.
#pragma once

#include "engine/format/tickrec/reader.h"

namespace tickscope::tickrec {

enum class NoteSet : std::uint8_t {
  /// What happened in the game: no messages, and of a rollback game's passes only what stands.
  events,
  stored,  ///< All that a copy must have.
};

/// The `type`s that a reader wants, or none for all. Most others are then passed over without being parsed.
using NoteTypes = std::vector<std::string_view>;

/// It refers to the reader, and passes over what is damaged.
class NoteReader {
 public:
  NoteReader(const Reader& reader, std::size_t from_chunk, NoteSet set = NoteSet::events,
             NoteTypes types = {})
      : reader_(&reader), set_(set), types_(std::move(types)), next_chunk_(from_chunk) {}

  /// Of the next note; empty at the end.
  std::optional<Tick> next_tick();
  /// The next note, unless it is of a later tick than this.
  std::optional<Note> take_until(Tick last);
  /// How many chunks it has begun on.
  std::size_t chunks_read() const { return next_chunk_; }

 private:
  void read_chunk(std::size_t number);
  void read_line();
  bool is_unwanted(std::string_view line) const;
  /// Whether a message comes before the next line.
  bool message_is_next() const;

  const Reader* reader_;
  NoteSet set_;
  NoteTypes types_;
  std::size_t next_chunk_;
  std::string lines_;
  std::size_t position_ = 0;
  std::optional<Note> next_;
  std::vector<Message> messages_;
  std::size_t next_message_ = 0;
};

}  // namespace tickscope::tickrec
