// Makes a frame out of one tick's JSON records, in whatever order they came, and checks what they refer to.
#pragma once

#include <set>

#include "engine/format/json/record_json.h"
#include "engine/format/jsonl/capture_warnings.h"
#include "engine/format/jsonl/id_set.h"
#include "engine/format/jsonl/note_queue.h"
#include "engine/format/writer.h"
#include "engine/model/foreground.h"
#include "tickscope/model/frame_builder.h"

namespace tickscope {

/// As `located`, without building the text unless it is needed.
template <class Work>
decltype(auto) on_line(std::size_t line, Work&& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError("line " + std::to_string(line) + ": " + error.what());
  }
}

class TickAssembler {
 public:
  /// The context must have `ids`.
  TickAssembler(const Header& header, RecordingWriter& writer, ReadContext context)
      : has_frames_(header.has_frames),
        replay_(header.replayable()),
        writer_(&writer),
        context_(context),
        notes_(header.version),
        warnings_(header.tick_hz, *context.ids) {}

  /// Every record until the next `close_tick` must have the same tick.
  void add(JsonValue record, Tick tick, std::size_t line);
  void add(Note&& note, std::size_t line);
  /// Says that the tick exists, even if it has no records.
  void touch(Tick tick) { pending_.tick = tick; }
  /// Writes the tick's frame and notes.
  void close_tick();
  /// Writes the tick early, if it has its frame. Notes that still come for it keep their tick; changes and
  /// poses join the next.
  void show_tick();
  /// In an incomplete file the last tick may lack some of its records. It is left out if that shows.
  void close_last_tick(bool complete, bool promised_end);

  /// Counted back from the latest frame's time.
  double time_of_earlier(Tick tick, double tick_hz) const {
    return latest_ms_ ? *latest_ms_ - steady_ms(Tick{pending_.tick - tick}, tick_hz)
                      : steady_ms(tick, tick_hz);
  }
  Warnings warnings() const { return warnings_.all(); }

 private:
  template <class T>
  struct Lined {
    T value;
    std::size_t line;
  };

  void add_frame(JsonValue record, std::size_t line);
  void apply_changes();
  void write_frame();
  void look_for_second_poses();
  void look_for_unknown_contacts();
  void apply_joint(const Change& change, std::size_t line);
  void set_time(double time_ms, std::size_t line);
  void check_change(const Change& change) const;
  [[noreturn]] void refuse_absent(BodyId id) const;
  void check_spawned(BodyId id, const std::string& field) const;
  void check_note(const Note& note, std::size_t line);
  void check_shot(const Shot& shot, std::size_t line);

  bool has_frames_;
  bool replay_;
  RecordingWriter* writer_;
  ReadContext context_;
  FrameBuilder builder_;
  SceneryKeeper keeper_;
  Frame pending_;
  bool has_frame_record_ = false;
  bool in_gap_ = false;
  bool had_gap_ = false;
  std::vector<Lined<Change>> changes_;
  std::vector<Lined<std::vector<BodyRow>>> rows_;
  NoteQueue notes_;
  IdSet<BodyId> ever_spawned_;
  IdSet<ShotId> shot_ids_;
  std::optional<double> latest_ms_;
  std::optional<Tick> written_;
  CaptureWarnings warnings_;
};

}  // namespace tickscope
