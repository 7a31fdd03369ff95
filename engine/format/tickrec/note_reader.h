// Reads the notes of a .tickrec one at a time, so that memory does not grow with their number.
#pragma once

#include "engine/format/tickrec/reader.h"

namespace tickscope::tickrec {

/// It refers to the reader, and passes over what is damaged.
class NoteReader {
 public:
  NoteReader(const Reader& reader, std::size_t from_chunk) : reader_(&reader), next_chunk_(from_chunk) {}

  /// Of the next note; empty at the end.
  std::optional<Tick> next_tick();
  /// The next note, unless it is of a later tick than this.
  std::optional<Note> take_until(Tick last);
  /// How many chunks it has begun on.
  std::size_t chunks_read() const { return next_chunk_; }

 private:
  const Reader* reader_;
  std::size_t next_chunk_;
  std::string lines_;
  std::size_t position_ = 0;
  std::optional<Note> next_;
};

}  // namespace tickscope::tickrec
