#include "engine/format/jsonl_writer.h"

#include <fmt/core.h>

#include "engine/format/json/extra.h"
#include "engine/format/json/record_json.h"
#include "engine/model/limits.h"
#include "engine/model/scenery.h"
#include "engine/model/simulated_notes.h"
#include "tickscope/model/frame_builder.h"

namespace tickscope {
namespace {

constexpr std::size_t most_pending_bytes = 1 << 20;

/// A body that is left out keeps its last state, so only those that are new or changed get a row.
void write_rows(JsonWriter& out, const Frame& frame, const Frame& previous) {
  const bool knows_states = previous.states.size() == previous.bodies().size();
  out.key("bodies").begin_array();
  for (std::size_t i = 0; i < frame.states.size(); ++i) {
    const LayoutBody& body = frame.bodies()[i];
    const LayoutBody* before = !knows_states                     ? nullptr
                               : frame.layout == previous.layout ? &body
                                                                 : previous.layout->find(body.id);
    const bool same = before != nullptr && before->born == body.born &&
                      (frame.layout == previous.layout ? previous.states[i] : *previous.state_of(body.id)) ==
                          frame.states[i];
    if (!same) write(out, BodyRow{body.id, frame.states[i]});
  }
  out.end_array();
}

/// A game may use these names for something else of its own, which gives way in a frame that needs them.
Extra unclaimed_extra(const Frame& frame) {
  Extra extra = frame.hash ? without(frame.extra, "hash") : frame.extra;
  if (frame.lost) extra = without(extra, "lost");
  return frame.contacts.empty() ? extra : without(extra, "contacts");
}

}  // namespace

JsonlWriter::JsonlWriter(const std::shared_ptr<File>& file, const Header& header, IdTableRef ids)
    : JsonlWriter(
          file->name(), [file](std::string_view lines) { file->append(lines); }, header, std::move(ids)) {}

JsonlWriter::JsonlWriter(std::string name, std::function<void(std::string_view)> output, const Header& header,
                         IdTableRef ids)
    : name_(std::move(name)),
      output_(std::move(output)),
      ids_(std::move(ids)),
      has_frames_(header.has_frames),
      tick_hz_(header.tick_hz) {
  add_line(header_json(header, true), pending_);
  output_(std::exchange(pending_, {}));
}

void JsonlWriter::add_line(std::string_view line, std::string& lines) const {
  if (line.size() > limits::line_bytes) {
    throw InputError(
        fmt::format("{}: a record is longer than the limit of {} MB for a line; write a .tickrec", name_,
                    limits::line_bytes >> 20));
  }
  lines.append(line).push_back('\n');
}

void JsonlWriter::write(const Frame& frame) {
  if (static_cast<double>(frame.tick - flushed_) >= tick_hz_ / 2 || pending_.size() > most_pending_bytes) {
    flush();
    flushed_ = frame.tick;
  }
  passes_.reach(frame.tick, pending_);
  std::string& lines = passes_.place_for_frame(pending_);
  JsonWriter out;
  out.use_ids(ids_.get()).begin_object().field("type", "frame").field("tick", frame.tick);
  if (frame.own_time) out.field("time_ms", frame.time_ms);
  if (frame.hash) out.field("hash", hash_text(*frame.hash));
  if (frame.lost) out.field("lost", true);
  went_back_ = went_back_ && frame.lost;
  if (went_back_) {
    out.key("bodies").begin_array().end_array();
  } else if (has_frames_) {
    for (Change& change : changes_since(previous_.layout, frame)) {
      change.tick = frame.tick;
      add_line(change_json(change, ids_.get()), lines);
    }
    if (const std::vector<BodyId> ids = scenery_differences(*previous_.layout, *frame.layout); ids.empty()) {
      write_rows(out, frame, previous_);
    } else {
      Frame wider{.layout = frame.layout, .states = frame.states};
      list_bodies(wider, ids);
      write_rows(out, wider, previous_);
    }
    if (!frame.contacts.empty()) tickscope::write(out.key("contacts"), frame.contacts);
    previous_.layout = frame.layout;
    previous_.states = frame.states;
  }
  previous_.tick = frame.tick;
  add_line(out.verbatim(unclaimed_extra(frame)).end_object().text(), lines);
}

void JsonlWriter::write(const Note& note) {
  if (pending_.size() > most_pending_bytes) flush();
  if (has_frames_ || !is_simulation_output(note))
    add_line(note_json(note, ids_.get()), passes_.place_for(note, pending_));
}

void JsonlWriter::go_back(Tick tick, LayoutRef layout) {
  write(Rollback{tick});
  previous_ = {.tick = tick, .layout = std::move(layout)};
  went_back_ = true;
}

void JsonlWriter::flush() { output_(std::exchange(pending_, {})); }

void JsonlWriter::finish(const Ending& ending) {
  passes_.finish(pending_);
  JsonWriter end;
  end.begin_object().field("type", "end").field("tick", previous_.tick).verbatim(ending.extra).end_object();
  if (ending.complete) add_line(end.text(), pending_);
  flush();
}

}  // namespace tickscope
