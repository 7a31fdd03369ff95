#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/load.h"
#include "engine/format/json/match_json.h"
#include "engine/format/json/record_json.h"
#include "engine/sim/branch.h"
#include "engine/store/field_log.h"
#include "tickscope/game/state_hash.h"

namespace tickscope::commands {
namespace {

[[noreturn]] void refuse_lost(const Recording& recording, Tick tick) {
  throw InputError(fmt::format("{}: tick {} is lost; {}", recording.name(), tick,
                               explain_gaps(recording, recording.find_gaps())));
}

Frame simulated_frame(const Recording& replay, Tick tick, std::optional<std::uint64_t> stored_hash,
                      const Catalog& games) {
  const InputLog inputs = Notes::of(replay).inputs;
  TimeMachine machine(*replay.header().scene, games.factory(), 0);
  Frame frame = located(replay.name() + ": scene", [&] {
    ConsoleProgress progress("Simulating " + replay.name());
    return machine.seek(inputs, tick, progress).frame();
  });
  if (!stored_hash || stored_hash == frame.hash) return frame;
  if (const auto gaps = replay.find_gaps(); !gaps.empty() && gaps[0].first < tick) refuse_lost(replay, tick);
  print_warnings(
      {fmt::format("{}: these bodies are not the recorded ones, since the simulation has diverged; "
                   "`tickscope verify` says where",
                   replay.name())});
  frame.hash = stored_hash;
  return frame;
}

Frame frame_at(const Recording& recording, std::int64_t number, const Catalog& games) {
  // An inputs-only replay is simulated from tick 0, wherever its first record is.
  const bool early = !recording.header().has_frames && Tick{number} < recording.ticks().first;
  if (early) return simulated_frame(recording, Tick{number}, std::nullopt, games);
  const Tick tick = checked_tick(recording, number);
  Frame frame = recording.frame(tick);
  if (frame.lost) refuse_lost(recording, tick);
  if (!recording.header().has_frames) return simulated_frame(recording, tick, frame.hash, games);
  if (!frame.hash && (recording.header().version < 2 || !logged_hash(frame))) frame.hash = state_hash(frame);
  return frame;
}

void write_held(JsonWriter& out, std::span<const FieldLog::Held> fields) {
  out.key("fields").begin_object();
  for (const FieldLog::Held& field : fields) write(out.key(field.name), *field.value);
  out.end_object();
}

std::string held_text(std::span<const FieldLog::Held> fields) {
  std::string text;
  for (const FieldLog::Held& field : fields)
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", field.name, field_text(*field.value));
  return text;
}

void print_as_json(const Frame& frame, const IdTable& ids, const FieldLog& fields) {
  JsonWriter out;
  out.use_ids(&ids).begin_object().field("tick", frame.tick).field("time_ms", frame.time_ms);
  write_held(out.field("hash", logged_hash(frame)), fields.at(frame, std::nullopt));
  out.key("bodies").begin_array();
  for (std::size_t i = 0; i < frame.states.size(); ++i) {
    const BodyDef& def = *frame.bodies()[i].def;
    const BodyState& state = frame.states[i];
    const auto if_known = [&](auto value) {
      return state.has_velocity() ? std::optional(value) : std::nullopt;
    };
    out.begin_object().field("id", def.id).field("name", def.name).field("kind", def.kind);
    out.field("position", state.pose.position).field("angle", state.pose.angle);
    out.field("velocity", if_known(state.velocity)).field("spin", if_known(state.spin));
    write_held(out.field("asleep", state.is_asleep()), fields.at(frame, def.id));
    out.end_object();
  }
  print_json(out.end_array().end_object());
}

void print_as_table(const Frame& frame, const FieldLog& fields) {
  print_line(fmt::format("Tick {} at {:.3f} ms, hash {}", frame.tick, frame.time_ms,
                         logged_hash(frame).value_or("none")));
  if (const std::string world = held_text(fields.at(frame, std::nullopt)); !world.empty()) print_line(world);
  std::vector<std::vector<std::string>> rows{{"id", "name", "kind", "x", "y", "angle", "vx", "vy", "spin"}};
  for (std::size_t i = 0; i < frame.states.size(); ++i) {
    const BodyDef& def = *frame.bodies()[i].def;
    const BodyState& state = frame.states[i];
    auto& row = rows.emplace_back(std::vector<std::string>{def.id_text(), def.name, name_of(def.kind)});
    for (const float value : {state.pose.position.x, state.pose.position.y, state.pose.angle})
      row.push_back(fmt::format("{:.4f}", value));
    for (const float value : {state.velocity.x, state.velocity.y, state.spin})
      row.push_back(state.has_velocity() ? fmt::format("{:.4f}", value) : "-");
    std::string rest = held_text(fields.at(frame, def.id));
    if (state.is_asleep() && !def.is_static()) rest.insert(0, rest.empty() ? "asleep" : "asleep ");
    if (!rest.empty()) row.push_back(std::move(rest));
  }
  print_table(rows);
}

class State final : public Command {
 public:
  About about() const override {
    return {"state", "Print every body at one tick", "tickscope state match.tickrec --tick 120"};
  }

  void declare(Options& options) override {
    options.text("FILE", file_, LogFlags::path_help);
    logs_.declare(options);
    options.integer("--tick", tick_, 0, limits::tick, "The frame to print; 0 is the initial state");
    options.json(json_);
  }

  Exit run() override {
    const Match match = logs_.open(file_);
    const Recording& recording = match.peer(logs_.peer()).recording;
    const Frame frame = frame_at(recording, tick_, games());
    const FieldLog fields =
        recording.header().version >= 2 ? FieldLog::of(recording, frame.tick) : FieldLog();
    json_ ? print_as_json(frame, recording.ids(), fields) : print_as_table(frame, fields);
    return Exit::fine;
  }

 private:
  std::string file_;
  LogFlags logs_;
  std::int64_t tick_ = 0;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> state() { return std::make_unique<State>(); }

}  // namespace tickscope::commands
