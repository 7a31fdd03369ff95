#include "engine/io/jsonl_writer.h"

#include "engine/io/json/record_json.h"
#include "engine/model/frame_builder.h"

namespace tickscope {
namespace {

/// A body that is left out keeps its last state, so only those that are new or changed get a row.
void write_rows(JsonWriter& out, const Frame& frame, const Frame& previous) {
  out.key("bodies").begin_array();
  for (std::size_t i = 0; i < frame.states.size(); ++i) {
    const LayoutBody& body = frame.bodies()[i];
    const LayoutBody* before = frame.layout == previous.layout ? &body : previous.layout->find(body.id);
    const bool same = before != nullptr && before->born == body.born &&
                      previous.states[before - previous.bodies().data()] == frame.states[i];
    if (!same) write(out, BodyRow{body.id, frame.states[i]});
  }
  out.end_array();
}

}  // namespace

JsonlWriter::JsonlWriter(std::shared_ptr<File> file, const Header& header)
    : file_(std::move(file)), has_frames_(header.has_frames), tick_hz_(header.tick_hz) {
  file_->append(header_json(header, true) + "\n");
}

void JsonlWriter::write(const Frame& frame) {
  if (static_cast<double>(frame.tick - flushed_) >= tick_hz_ / 2 || pending_.size() > (1 << 20)) {
    flush();
    flushed_ = frame.tick;
  }
  JsonWriter out;
  out.begin_object().field("type", "frame").field("tick", frame.tick);
  if (frame.own_time) out.field("time_ms", frame.time_ms);
  if (frame.hash) out.field("hash", hash_text(*frame.hash));
  if (frame.lost) out.field("lost", true);
  if (has_frames_) {
    for (Change& change : changes_since(previous_.layout, frame)) {
      change.tick = frame.tick;
      add_line(change_json(change));
    }
    write_rows(out, frame, previous_);
    if (!frame.contacts.empty()) tickscope::write(out.key("contacts"), frame.contacts);
    previous_.layout = frame.layout;
    previous_.states = frame.states;
  }
  previous_.tick = frame.tick;
  add_line(out.verbatim(frame.extra).end_object().text());
}

void JsonlWriter::write(const Note& note) {
  if (has_frames_ || !is_simulated(note)) add_line(note_json(note));
}

void JsonlWriter::flush() { file_->append(std::exchange(pending_, {})); }

void JsonlWriter::finish(const Ending& ending) {
  if (ending.complete)
    add_line(JsonWriter()
                 .begin_object()
                 .field("type", "end")
                 .field("tick", previous_.tick)
                 .verbatim(ending.extra)
                 .end_object()
                 .text());
  flush();
}

}  // namespace tickscope
