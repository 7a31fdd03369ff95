#include "sdk/cpp/src/recorder_state.h"

#include <fmt/core.h>

#include "engine/model/limits.h"

namespace tickscope {
namespace {

constexpr std::size_t most_waiting_notes = 10'000;

/// Whether it still means the same if it is written with a later frame.
bool can_wait_for_a_frame(const Note& note) {
  if (const auto* message = std::get_if<Message>(&note)) return message->time_ms.has_value();
  return std::holds_alternative<Fields>(note) || std::holds_alternative<InputStep>(note) ||
         std::holds_alternative<Correction>(note) || std::holds_alternative<Override>(note) ||
         std::holds_alternative<Mark>(note) || std::holds_alternative<NamedValue>(note);
}

}  // namespace

bool Recorder::State::takes(const char* call) {
  if (writer && !in_match())
    problems.warn("peer", fmt::format("`{}` is left out: a match's records need the `peer` option", call));
  return writer && in_match();
}

void Recorder::State::report() {
  for (const auto& [text, is_error] : problems.take()) {
    if (is_error && error.empty()) error = text;
    if (options.on_problem) {
      options.on_problem(text);
    } else {
      std::fprintf(stderr, "tickscope: %s\n", text.c_str());
    }
  }
}

void Recorder::State::add(Note note) {
  if (!writer) return;
  auto* set = std::get_if<Fields>(&note);
  const bool lacks_body =
      has_frame && !open.goes_back && set != nullptr && set->id && open.frame.def_of(*set->id) == nullptr;
  if (!has_frame || lacks_body) {
    if (in_match() && can_wait_for_a_frame(note) && waiting_.size() < most_waiting_notes) {
      waiting_.push_back(std::move(note));
    } else {
      problems.warn("early", "a record before the first frame is left out");
    }
    return;
  }
  std::visit([&](auto& record) { record.tick = open.frame.tick; }, note);
  // After a rollback they are the state as it was restored, which is evidence even where it has not changed.
  if (set != nullptr && !open.goes_back) fields.set(*set);
  if (set == nullptr || !set->set.empty()) open.notes.push_back(std::move(note));
}

void Recorder::State::add_waiting() {
  for (Note& note : std::exchange(waiting_, {})) {
    const auto* set = std::get_if<Fields>(&note);
    if (set == nullptr || !set->id || open.frame.def_of(*set->id) != nullptr) {
      add(std::move(note));
    } else {
      problems.warn("fields",
                    fmt::format("tick {}: the fields of body {} are left out: there is no such body",
                                open.frame.tick, ids.quoted(*set->id)));
    }
  }
}

bool Recorder::State::accepts(const Frame& frame) {
  if (frame.states.size() == frame.bodies().size() && raw(frame.tick) >= 0 &&
      raw(frame.tick) <= limits::tick && (!has_frame || frame.tick >= open.frame.tick))
    return true;
  problems.warn("frame",
                fmt::format("the frame of tick {} is left out: ticks must never go back{}, and every "
                            "body needs a state",
                            frame.tick, in_match() ? " without a rollback" : ""));
  return false;
}

double Recorder::State::time_of(const Frame& frame) {
  const double latest_ms = has_frame ? open.frame.time_ms : std::numeric_limits<double>::lowest();
  if (frame.time_ms >= latest_ms && std::isfinite(frame.time_ms)) return frame.time_ms;
  problems.warn("clock",
                fmt::format("tick {}: the clock went back or is not a number; frames keep their time "
                            "until it catches up",
                            frame.tick));
  return has_frame ? latest_ms : 0;
}

void Recorder::State::hand_over() {
  if (options.peer.role != PeerRole::server && !open.goes_back) {
    past_.push_back({open.frame.tick, open.frame.time_ms});
    while (past_.size() > 1 && past_[1].tick <= highest_ - limits::reorder_ticks) past_.pop_front();
  }
  // Readers count back from the first stored time at the tick rate, so it must be the last steady one.
  open.frame.own_time = own_clock;
  writer->hand_over(open, fields);
  open.notes.clear();
  open.goes_back = open.restored = false;
  open.frame.hash.reset();
  open.frame.extra.clear();
}

void Recorder::State::write(const Frame& frame) {
  if (!writer || !accepts(frame)) return;
  const bool is_next = !has_frame || frame.tick != open.frame.tick;
  if (!is_next && open.goes_back) {
    open.restored = true;
  } else {
    const double time_ms = time_of(frame);
    own_clock = own_clock || std::abs(time_ms - steady_ms(frame.tick, options.tick_hz)) > 1e-6;
    if (has_frame && is_next) hand_over();
    has_frame = true;
    highest_ = std::max(highest_, frame.tick);
    open.frame.tick = frame.tick;
    open.frame.time_ms = time_ms;
    open.frame.own_time = own_clock;
    open.frame.lost = false;
    if (options.contacts) open.frame.contacts = frame.contacts;
  }
  open.frame.layout = frame.layout;
  open.frame.states = frame.states;
  if (!in_match()) return;
  if (frame.hash) {
    open.frame.hash = frame.hash;
    open.frame.extra.clear();
  }
  if (!open.goes_back) fields.see(frame);
  if (is_next) add_waiting();
}

bool Recorder::State::go_back(Tick tick) {
  const auto refuse = [&](const std::string& why) {
    problems.warn("rollback", fmt::format("the rollback to tick {} is left out: {}", tick, why));
    return false;
  };
  if (options.peer.role == PeerRole::server) return refuse("only a client or a peer can roll back");
  if (!has_frame) return refuse("there is no frame yet");
  const Tick first =
      std::max(past_.empty() ? open.frame.tick : past_.front().tick, highest_ - limits::reorder_ticks);
  if (tick < first || tick > open.frame.tick)
    return refuse(fmt::format("it must be from {} to {}", first, open.frame.tick));
  if (!writer->takes_rollbacks()) {
    problems.fail(fmt::format("the recording has stopped after tick {}: {}", open.frame.tick,
                              recording::rollback_needs_jsonl));
    finish();
    return false;
  }
  hand_over();
  while (past_.back().tick > tick) past_.pop_back();
  open = {.frame = {.tick = tick, .time_ms = past_.back().time_ms}, .goes_back = true};
  waiting_.clear();
  if (!fields.go_back(tick)) writer->restate_fields();
  return true;
}

void Recorder::State::finish() {
  if (writer && has_frame) {
    add_waiting();
    writer->hand_over(open, fields, true);
  }
  writer.reset();
}

}  // namespace tickscope
