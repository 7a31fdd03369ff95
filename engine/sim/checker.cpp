#include "engine/sim/checker.h"

#include <fmt/core.h>

#include "engine/format/json/record_json.h"
#include "engine/model/simulated_notes.h"

namespace tickscope {
namespace {

template <class Def>
std::optional<Difference> def_difference(const Def* a, const Def* b, const std::string& root) {
  if (a != nullptr && b != nullptr && *a == *b) return std::nullopt;
  const auto json_of = [](const Def* def) {
    JsonWriter out;
    if (def != nullptr) write(out, *def);
    return def != nullptr ? out.text() : "null";
  };
  return json_difference(json_of(a), json_of(b), root);
}

Difference flag_difference(const char* field, bool in_a) {
  return {.field = field, .a = in_a ? "true" : "false", .b = in_a ? "false" : "true"};
}

/// The two have the same bodies.
std::optional<Difference> layout_difference(const Layout& a, const Layout& b, Tick tick) {
  for (std::size_t i = 0; i < a.bodies.size(); ++i) {
    auto found = def_difference(a.bodies[i].def.get(), b.bodies[i].def.get(), "def");
    const bool jumps = a.bodies[i].jumped == tick;
    if (!found && jumps != (b.bodies[i].jumped == tick)) found = flag_difference("teleport", jumps);
    if (!found) continue;
    found->body = a.bodies[i].id;
    return found;
  }
  const auto joint_at = [](const Layout& layout, std::size_t i) {
    return i < layout.joints.size() ? layout.joints[i].get() : nullptr;
  };
  for (std::size_t i = 0; i < std::max(a.joints.size(), b.joints.size()); ++i) {
    if (auto found = def_difference(joint_at(a, i), joint_at(b, i), fmt::format("joints[{}]", i)))
      return found;
  }
  return std::nullopt;
}

std::string shots_json(std::span<const Note> notes) {
  JsonWriter out;
  out.begin_array();
  for (const Note& note : notes) {
    if (is_shot_or_hit(note)) out.verbatim(note_json(note));
  }
  return out.end_array().text();
}

std::string build_remark(const Header& header) {
  if (header.recorded_with.empty() || header.recorded_with == build_description()) return "";
  return fmt::format("; it was recorded with {}, and this is {}", header.recorded_with, build_description());
}

}  // namespace

std::optional<Difference> FrameComparer::compare(const Frame& a, const Frame& b) {
  if (auto found = motion_difference(a, b, 0)) return found;
  for (std::size_t i = 0; i < a.states.size(); ++i) {
    const bool asleep = a.states[i].is_asleep();
    if (asleep == b.states[i].is_asleep()) continue;
    Difference found = flag_difference("asleep", asleep);
    found.tick = a.tick;
    found.body = a.bodies()[i].id;
    return found;
  }
  if (equal_.first != a.layout || equal_.second != b.layout) {
    if (auto found = layout_difference(*a.layout, *b.layout, a.tick)) {
      found->tick = a.tick;
      return found;
    }
    equal_ = {a.layout, b.layout};
  }
  return hash_difference(a, b);
}

std::optional<Difference> shot_difference(std::span<const Note> a, std::span<const Note> b, Tick tick) {
  auto found = json_difference(shots_json(a), shots_json(b), "shots");
  if (found) found->tick = tick;
  return found;
}

const Scene& scene_of(const Recording& replay, const char* done) {
  if (!replay.header().scene) {
    throw InputError(fmt::format("{}: this is a capture; it has no scene to simulate, so it cannot be {}",
                                 replay.name(), done));
  }
  return *replay.header().scene;
}

Checker::Checker(const Recording& replay, Progress& progress)
    : replay_(&replay), notes_(replay.notes_from(Tick{})) {
  scene_of(replay, "verified");
  replay.read_notes([&](const Note& note) {
    progress.report(0, 1);
    if (const auto* input = std::get_if<Input>(&note)) inputs_.add(*input);
  });
  result_.gaps = replay.find_gaps();
}

std::vector<Note> Checker::take_notes(Tick tick) {
  std::vector<Note> notes;
  while (auto note = notes_.take_until(tick)) {
    if (tick_of(*note) == tick) notes.push_back(std::move(*note));
  }
  return notes;
}

Frame Checker::check_frame(const Frame& simulated) {
  if (simulated.tick < replay_->ticks().first) return {.tick = simulated.tick};
  Frame stored = replay_->frame(simulated.tick);
  if (diverged()) return stored;
  const auto covers = [&](const TickRange& gap) { return gap.contains(simulated.tick); };
  if (stored.lost && !in_gap_ && std::ranges::none_of(result_.gaps, covers)) undecodable_ = true;
  // A copy of a damaged file dates the spawns in a gap to its end, so there only the hash is compared.
  const bool after_gap = std::exchange(in_gap_, stored.lost);
  const bool whole = replay_->header().has_frames && !stored.lost && !after_gap;
  if (const auto found = whole ? comparer_.compare(stored, simulated) : hash_difference(stored, simulated)) {
    diverge(*found, simulated);
  } else if (whole || stored.hash) {
    compared_any_ = true;
    result_.checked_to = simulated.tick;
  }
  return stored;
}

void Checker::check_shots(const StepResult& step, Tick tick) {
  const auto covers = [&](const TickRange& gap) { return gap.contains(tick); };
  if (diverged() || !replay_->header().has_frames || tick < replay_->ticks().first ||
      std::ranges::any_of(result_.gaps, covers))
    return;
  if (const auto found = shot_difference(take_notes(tick), step.notes, tick)) {
    diverge(*found, {});
    result_.checked_to = std::max(tick - 1, Tick{});
  }
}

void Checker::diverge(const Difference& difference, const Frame& names) {
  result_.divergence = {difference.tick,
                        difference.body,
                        difference.field,
                        difference.a,
                        difference.b,
                        fmt::format("At tick {} {} is {} in the recording and {} when simulated{}.",
                                    difference.tick, subject_of(difference, names), difference.a,
                                    difference.b, build_remark(replay_->header()))};
}

bool Checker::derailed() const {
  return diverged() && !result_.gaps.empty() && result_.gaps[0].first <= result_.divergence->tick;
}

Verification Checker::result() const {
  Verification result = result_;
  if (undecodable_) result.gaps = replay_->find_gaps();
  if (derailed()) {
    result.stopped = fmt::format(
        "The file is damaged at {}, where inputs may be lost; from tick {} on it "
        "cannot be simulated.",
        describe_gaps(result.gaps), result.divergence->tick);
    result.divergence.reset();
  } else if (!result.gaps.empty()) {
    result.stopped = fmt::format("The file is damaged at {}{}.", describe_gaps(result.gaps),
                                 diverged() ? "" : "; the rest matches");
  } else if (!diverged() && !compared_any_) {
    result.stopped = "The file holds no hashes and no frames to compare with.";
  }
  return result;
}

}  // namespace tickscope
