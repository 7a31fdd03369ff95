// A whole recording in memory, and its way into and out of both encodings.
#pragma once

#include "engine/format/json/record_json.h"
#include "engine/format/jsonl/reader.h"
#include "engine/format/tickrec/contacts.h"
#include "engine/format/tickrec/lines.h"
#include "engine/format/tickrec/reader.h"
#include "engine/format/tickrec/states.h"
#include "engine/model/scenery.h"

namespace tickscope::test {

struct Tape {
  Header header;
  std::vector<Frame> frames;
  std::vector<Note> notes;
  Ending ending;
  Warnings warnings;
};

class TapeWriter final : public RecordingWriter {
 public:
  explicit TapeWriter(Tape& tape) : tape_(&tape) {}
  void write(const Frame& frame) override { tape_->frames.push_back(whole(frame)); }
  void write(const Note& note) override { tape_->notes.push_back(note); }
  void flush() override {}
  void finish(const Ending& ending) override { tape_->ending = ending; }

 private:
  Tape* tape_;
};

inline std::string encode(const Tape& tape, Encoding encoding) {
  const auto file = File::temporary("tape");
  const auto writer = make_writer(file, encoding, tape.header);
  auto note = tape.notes.begin();
  for (const Frame& frame : tape.frames) {
    writer->write(frame);
    for (; note != tape.notes.end() && tick_of(*note) == frame.tick; ++note) writer->write(*note);
  }
  writer->finish(tape.ending);
  return file->read(0, file->size());
}

inline Tape from_jsonl(std::string_view text) {
  Tape tape;
  Progress progress;
  const auto make = [&](const Header& header, const IdTableRef& /*ids*/) {
    tape = {.header = header};
    return std::make_unique<TapeWriter>(tape);
  };
  read_jsonl(File::holding("tape", text), make, tape.warnings, progress);
  return tape;
}

inline void add_chunk(Tape& tape, const File& file, const tickrec::Chunk& chunk) {
  using namespace tickrec;
  const std::size_t count = chunk.stamps.size();
  std::optional<DecodedStates> states;
  if (chunk.states != 0) {
    states.emplace(std::make_shared<Frame>(decode_base(read_payload(file, chunk.base, BlockType::base))),
                   read_payload(file, chunk.states, BlockType::states), count);
  }
  std::optional<DecodedContacts> contacts;
  if (chunk.contacts != 0) contacts = DecodedContacts::read(file, chunk.contacts, count);
  const auto fill = [&](std::size_t index, Frame& frame) { states->fill(index, false, frame); };
  for (std::size_t i = 0; i < count; ++i) {
    const Stamp& stamp = chunk.stamps[i];
    tape.frames.push_back({.tick = stamp.tick,
                           .time_ms = stamp.time_ms.value_or(0),
                           .own_time = stamp.time_ms.has_value(),
                           .lost = stamp.lost,
                           .hash = stamp.hash,
                           .contacts = contacts ? contacts->of_frame(i, fill) : std::vector<Contact>(),
                           .extra = stamp.extra});
    if (states) states->fill(i, true, tape.frames.back());
    tape.frames.back() = whole(tape.frames.back());
  }
  for_each_line(chunk.notes, [&](JsonValue json) {
    tape.notes.push_back(read_note(json, {.version = tape.header.version}));
  });
}

inline Tape from_tickrec(std::string_view bytes) {
  const tickrec::Reader reader(File::holding("tape", bytes));
  Tape tape{.header = reader.header(), .ending = reader.ending()};
  for (std::size_t i = 0; i < reader.entries().size(); ++i) add_chunk(tape, reader.file(), reader.chunk(i));
  return tape;
}

inline Tape decode(std::string_view bytes, Encoding encoding) {
  return encoding == Encoding::jsonl ? from_jsonl(bytes) : from_tickrec(bytes);
}

}  // namespace tickscope::test
