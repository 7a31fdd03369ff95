#include "tickscope/recorder.h"

#include <fmt/core.h>

#include "engine/format/json/record_json.h"
#include "engine/model/limits.h"
#include "sdk/cpp/src/recorder_state.h"

namespace tickscope {
namespace {

FieldList list_of(FieldValues values) {
  FieldList list;
  list.reserve(values.size());
  for (NamedField& field : values) list.emplace_back(std::move(field.name), std::move(field.value));
  return list;
}

/// Whether a log can hold the id, and give it back as it is.
bool survives_writing(const Key& id) {
  if (id.text.size() > limits::id_bytes) return false;
  return std::ranges::all_of(id.text, [](char c) { return c >= ' ' && c <= '~'; }) ||
         text_read_back(id.text) == id.text;
}

/// A zero that would mislead the search for a cause is taken for a value that the game did not give.
void leave_out_zeros(Shot& shot) {
  const bool refused = shot.server && shot.server->refused;
  Unlogged& unlogged = shot.unlogged;
  if (shot.attack.key && shot.rtt_ms == 0) {
    unlogged.rtt_ms = true;
    unlogged.interp_ms = unlogged.interp_ms || shot.interp_ms == 0;
  }
  if (refused && shot.direction == Vec2{}) unlogged.origin = unlogged.direction = true;
  if (shot.range == 0 && (refused || !shot.attack.is_ray())) unlogged.range = true;
  for (auto* side : {&shot.client, &shot.server}) {
    if (*side && !(*side)->hit && ((*side)->hits || (*side)->refused)) (*side)->hit_logged = false;
  }
}

}  // namespace

Recorder::Recorder(const std::filesystem::path& path, RecorderOptions options)
    : state_(std::make_unique<State>(std::move(options))) {
  try {
    state_->writer.emplace(path, state_->options, state_->problems);
  } catch (const std::exception& error) {
    state_->problems.fail(fmt::format("nothing is recorded: {}", error.what()));
  }
  state_->report();
}

Recorder::~Recorder() { close(); }

void Recorder::write(const Frame& frame) {
  state_->write(frame);
  state_->report();
}

BodyId Recorder::id_for(const GameKey& id) {
  State& state = *state_;
  const auto known = state.ids.find(id);
  if (known && (*known < IdTable::first_alias || state.ids.alias_of(*known) != nullptr))
    return BodyId{*known};
  if (!survives_writing(id)) {
    const std::string digest = hash_text(std::hash<std::string>()(id.text));
    warn("id text", fmt::format("an id that is not UTF-8, or has over {} bytes, is written as \"{}\"",
                                limits::id_bytes, digest));
    return id_for(digest);
  }
  const std::size_t aliases = state.ids.aliases().size();
  const BodyId number{state.ids.number_for(id)};
  if (state.writer && state.ids.aliases().size() > aliases)
    state.writer->add_alias(state.ids.aliases().back());
  return number;
}

void Recorder::input(Action action) { state_->add(Input{.actions = {std::move(action)}}); }

ShotId Recorder::shot(Shot shot) {
  const ShotId id{++state_->shots};
  shot.id = id;
  if (state_->in_match()) {
    leave_out_zeros(shot);
  } else if (shot.attack.key) {
    warn("key", "a shot's key joins it to a client's fire only with the `peer` option");
  }
  state_->add(std::move(shot));
  return id;
}

void Recorder::mark(std::string text) { state_->add(Mark{.text = std::move(text)}); }

void Recorder::value(std::string name, double value) {
  state_->add(NamedValue{.name = std::move(name), .value = value});
}

void Recorder::send(std::string to, std::string kind, GameKey key, MessageDetails details) {
  if (state_->takes("send"))
    state_->add(
        Message{{}, true, std::move(to), std::move(kind), std::move(key), details.time_ms, details.bytes});
}

void Recorder::receive(std::string from, std::string kind, GameKey key, MessageDetails details) {
  if (state_->takes("receive"))
    state_->add(
        Message{{}, false, std::move(from), std::move(kind), std::move(key), details.time_ms, details.bytes});
}

void Recorder::fields(FieldValues set) {
  if (state_->takes("fields")) state_->add(Fields{.set = list_of(std::move(set))});
}

void Recorder::fields(BodyId body, FieldValues set) {
  if (state_->takes("fields")) state_->add(Fields{.id = body, .set = list_of(std::move(set))});
}

void Recorder::draw(std::string layer, std::vector<DrawItem> items, std::uint32_t ticks) {
  if (state_->takes("draw")) state_->add(Drawing{{}, std::move(layer), std::move(items), ticks});
}

void Recorder::fire(Fire fire) {
  fire.hit_logged = fire.hit_logged || fire.hit;
  if (state_->takes("fire")) state_->add(std::move(fire));
}

void Recorder::hit(ProjectileHit hit) {
  if (state_->takes("hit")) state_->add(std::move(hit));
}

void Recorder::step(BodyStep step) {
  if (!state_->takes("step")) return;
  state_->add(InputStep{{},
                        step.body,
                        step.seq,
                        std::move(step.input),
                        list_of(std::move(step.state)),
                        step.dt_ms,
                        step.replay});
}

void Recorder::correct(BodyId body, std::int64_t seq, FieldValues state) {
  if (state_->takes("correct")) state_->add(Correction{{}, body, seq, list_of(std::move(state))});
}

void Recorder::override(BodyId body, FieldValues state, std::string why) {
  if (state_->takes("override")) state_->add(Override{{}, body, list_of(std::move(state)), std::move(why)});
}

void Recorder::input(std::vector<Action> actions, const InputOf& of) {
  if (!state_->takes("input")) return;
  const std::string player = JsonWriter().value(static_cast<const Key&>(of.player)).text();
  state_->add(
      Input{{}, std::move(actions), "\"player\":" + player + (of.predicted ? ",\"predicted\":true" : "")});
}

bool Recorder::rollback(Tick tick) {
  const bool accepted = state_->takes("rollback") && state_->go_back(tick);
  state_->report();
  return accepted;
}

void Recorder::confirm(Tick tick) {
  if (state_->takes("confirm")) state_->add(Confirm{.before = tick});
}

void Recorder::hash(std::uint64_t hash) { this->hash(hash_text(hash)); }

void Recorder::hash(std::string_view hash) {
  if (!state_->takes("hash")) return;
  if (!state_->has_frame) {
    warn("early", "a record before the first frame is left out");
    return;
  }
  Frame& frame = state_->open.frame;
  frame.hash = parse_hash(hash);
  frame.extra = frame.hash ? "" : "\"hash\":" + JsonWriter().value(hash).text();
}

void Recorder::warn(const std::string& kind, const std::string& text) { state_->problems.warn(kind, text); }

void Recorder::save(const std::filesystem::path& path) {
  State& state = *state_;
  if (!(state.options.keep_seconds > 0)) {
    state.problems.warn("save", "only a flight recorder is saved; set keep_seconds");
  } else if (state.writer && state.has_frame) {
    state.writer->save(state.open, path);
  }
  state.report();
}

bool Recorder::close() {
  state_->finish();
  state_->report();
  return state_->error.empty();
}

const std::string& Recorder::error() const {
  state_->report();
  return state_->error;
}

}  // namespace tickscope
