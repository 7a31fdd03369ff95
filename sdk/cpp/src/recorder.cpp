#include "tickscope/recorder.h"

#include <fmt/core.h>

#include "engine/model/limits.h"
#include "sdk/cpp/src/record_writer.h"

namespace tickscope {

/// A tick stays here until the next begins, so that its notes can join it.
struct Recorder::State {
  RecorderOptions options;
  recording::Problems problems;
  std::optional<recording::RecordWriter> writer;
  recording::TickRecords open;
  bool has_frame = false;
  bool own_clock = false;
  std::uint32_t shots = 0;
  std::string error;

  void report() {
    for (const auto& [text, is_error] : problems.take()) {
      if (is_error && error.empty()) error = text;
      if (options.on_problem) {
        options.on_problem(text);
      } else {
        std::fprintf(stderr, "tickscope: %s\n", text.c_str());
      }
    }
  }

  void add(Note note) {
    if (writer && !has_frame) problems.warn("early", "a record before the first frame is left out");
    if (writer && has_frame) open.notes.push_back(std::move(note));
  }

  bool accepts(const Frame& frame) {
    if (frame.states.size() == frame.bodies().size() && raw(frame.tick) >= 0 &&
        raw(frame.tick) <= limits::tick && (!has_frame || frame.tick >= open.frame.tick))
      return true;
    problems.warn("frame",
                  fmt::format("the frame of tick {} is left out: ticks must never go back, and every "
                              "body needs a state",
                              frame.tick));
    return false;
  }

  double time_of(const Frame& frame) {
    const double latest_ms = has_frame ? open.frame.time_ms : std::numeric_limits<double>::lowest();
    if (frame.time_ms >= latest_ms && std::isfinite(frame.time_ms)) return frame.time_ms;
    problems.warn("clock",
                  fmt::format("tick {}: the clock went back or is not a number; frames keep their time "
                              "until it catches up",
                              frame.tick));
    return has_frame ? latest_ms : 0;
  }
};

Recorder::Recorder(const std::filesystem::path& path, RecorderOptions options)
    : state_(std::make_unique<State>()) {
  state_->options = std::move(options);
  try {
    state_->writer.emplace(path, state_->options, state_->problems);
  } catch (const std::exception& error) {
    state_->problems.fail(fmt::format("nothing is recorded: {}", error.what()));
  }
  state_->report();
}

Recorder::~Recorder() { close(); }

void Recorder::write(const Frame& frame) {
  State& state = *state_;
  if (state.writer && state.accepts(frame)) {
    const double time_ms = state.time_of(frame);
    state.own_clock =
        state.own_clock || std::abs(time_ms - steady_ms(frame.tick, state.options.tick_hz)) > 1e-6;
    Frame& open = state.open.frame;
    if (state.has_frame && frame.tick != open.tick) {
      // Readers count back from the first stored time at the tick rate, so it must be the last steady one.
      open.own_time = state.own_clock;
      state.writer->hand_over(state.open);
      state.open.notes.clear();
    }
    state.has_frame = true;
    open.tick = frame.tick;
    open.time_ms = time_ms;
    open.own_time = state.own_clock;
    open.lost = false;
    open.layout = frame.layout;
    open.states = frame.states;
    if (state.options.contacts) open.contacts = frame.contacts;
  }
  state.report();
}

void Recorder::input(Action action) { state_->add(Input{state_->open.frame.tick, {std::move(action)}}); }

ShotId Recorder::shot(Shot shot) {
  const ShotId id{++state_->shots};
  shot.id = id;
  shot.tick = state_->open.frame.tick;
  state_->add(std::move(shot));
  return id;
}

void Recorder::mark(std::string text) { state_->add(Mark{state_->open.frame.tick, std::move(text)}); }

void Recorder::value(std::string name, double value) {
  state_->add(NamedValue{state_->open.frame.tick, std::move(name), value});
}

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
  State& state = *state_;
  if (state.writer && state.has_frame) state.writer->hand_over(state.open, true);
  state.writer.reset();
  state.report();
  return state.error.empty();
}

const std::string& Recorder::error() const {
  state_->report();
  return state_->error;
}

}  // namespace tickscope
