#include "engine/analysis/diff/diff.h"

#include <fmt/core.h>

#include "engine/analysis/diff/diff_text.h"
#include "engine/analysis/diff/frame_diff.h"
#include "engine/format/json/scene_json.h"
#include "engine/model/input_log.h"

namespace tickscope {
namespace {

template <class T>
std::string json_of(const T& value) {
  JsonWriter out;
  write(out, value);
  return out.text();
}

std::optional<RunDifference> extent_difference(const Pairing& pairing) {
  const TickRange in_a = pairing.a().ticks();
  const TickRange in_b = pairing.b().ticks();
  const TickRange common = pairing.common();
  const bool overlap = common.first <= common.last;
  // The peers of a match join and leave when they like.
  if (pairing.of_one_match() && overlap) return std::nullopt;
  const double longer_tick_ms = std::max(pairing.a().header().tick_ms(), pairing.b().header().tick_ms());
  const auto apart = [&](Tick a, Tick b) {
    return pairing.by_time() ? std::abs(pairing.a_ms(a) - pairing.b_ms(b)) > longer_tick_ms * 0.999 : a != b;
  };
  const auto differs = [&](const char* field, Tick tick, Tick a, Tick b) {
    return RunDifference{
        {tick, {}, field, json_of(a), json_of(b)}, RunDifference::Kind::extent, pairing.by_time() ? b : tick};
  };
  if (apart(in_a.first, in_b.first) || (pairing.by_time() && !overlap))
    return differs("first_tick", pairing.by_time() ? in_a.first : std::min(in_a.first, in_b.first),
                   in_a.first, in_b.first);
  if (apart(in_a.last, in_b.last)) return differs("ticks", common.last + 1, in_a.last, in_b.last);
  return std::nullopt;
}

std::string scene_difference(const Header& a, const Header& b) {
  if (!a.scene || !b.scene || *a.scene == *b.scene) return "";
  const auto found = json_difference(json_of(*a.scene), json_of(*b.scene), "");
  if (!found) return "";
  const auto shown = [](const std::string& json) { return json == "null" ? "left out" : json; };
  return fmt::format("{} is {} in A and {} in B", found->field, shown(found->a), shown(found->b));
}

/// Only the inputs that lead to a common frame count.
std::optional<Tick> input_difference(const Pairing& pairing) {
  const TickRange common = pairing.common();
  const auto inputs_of = [&](const Recording& recording) {
    InputLog inputs;
    recording.read_notes([&](const Note& note) {
      const auto* input = std::get_if<Input>(&note);
      if (input != nullptr && input->tick >= common.first && input->tick < common.last) inputs.add(*input);
    });
    return inputs;
  };
  return inputs_of(pairing.a()).first_difference(inputs_of(pairing.b()));
}

/// The last tick of a rollback game's log that rests on no guess.
Tick last_final_tick(const Recording& recording) {
  std::optional<Tick> confirmed;
  recording.read_notes([&](const Note& note) {
    if (const auto* confirm = std::get_if<Confirm>(&note))
      confirmed = std::max(confirm->before, confirmed.value_or(Tick{}));
  });
  return confirmed.value_or(recording.ticks().last);
}

/// A client logs only what it draws, and has not been told all that another process knows.
bool see_different_parts(const Pairing& pairing) {
  const std::optional<Peer>& a = pairing.a().header().peer;
  const std::optional<Peer>& b = pairing.b().header().peer;
  if (!a || !b || (a->role != Role::client && b->role != Role::client)) return false;
  return a->role != b->role || (pairing.of_one_match() && a->name != b->name);
}

}  // namespace

Comparison compare(Pairing pairing, const DiffOptions& options, Progress& progress) {
  if (pairing.of_one_match() && !pairing.by_time())
    pairing.stop_at(std::min(last_final_tick(pairing.a()), last_final_tick(pairing.b())));
  Comparison result;
  result.by_time = pairing.by_time();
  result.only_shared = see_different_parts(pairing);
  compare_frames(pairing, options, result, progress);
  if (!result.difference) result.difference = extent_difference(pairing);
  result.scene_difference = scene_difference(pairing.a().header(), pairing.b().header());
  // Two peers log the same inputs in different orders and at different times.
  if (!pairing.by_time() && !pairing.of_one_match()) result.input_difference = input_difference(pairing);
  result.message = comparison_text(result, pairing, options.tolerance);
  return result;
}

Comparison compare(const Recording& a, const Recording& b, double tolerance, Progress& progress) {
  return compare(Pairing(a, b), {tolerance}, progress);
}

std::vector<ErrorSample> position_error(const Recording& a, const Recording& b, std::size_t most_samples,
                                        Progress& progress) {
  const Pairing pairing(a, b);
  const TickRange common = pairing.common();
  std::vector<ErrorSample> samples;
  if (common.first > common.last || most_samples == 0) return samples;
  const auto width = static_cast<std::int64_t>((common.last - common.first) / most_samples + 1);
  for (Tick tick = common.first; tick <= common.last; tick = tick + width)
    samples.push_back({{tick, std::min(tick + (width - 1), common.last)}});

  // A tick that both leave out has the error of the one before it.
  ErrorSample held{common};
  const auto hold_until = [&](Tick last) {
    for (auto i = (held.ticks.first - common.first) / width; i <= (last - common.first) / width; ++i) {
      if (held.error > samples[i].error) samples[i] = {samples[i].ticks, held.error, held.body};
    }
  };
  BodyPairs pairs(a.ids(), b.ids());
  pairing.walk(progress, [&](const Instant& of_a, const Instant& of_b) {
    const Frame& in_a = of_a.frame;
    const Frame& in_b = of_b.frame;
    const Tick tick = std::clamp(in_a.tick, common.first, common.last);
    hold_until(tick - 1);
    held = {{tick, tick}};
    if (in_a.lost || in_b.lost) return true;
    for (const BodySlots& slots : pairs.of(in_a, in_b)) {
      if (!slots.a || !slots.b) continue;
      const BodyId id = in_a.bodies()[*slots.a].id;
      const Vec2d apart =
          widen(in_a.states[*slots.a].pose.position) - widen(in_b.states[*slots.b].pose.position);
      const double error = std::sqrt(apart.x * apart.x + apart.y * apart.y);
      if (std::isfinite(error) && error > held.error) held = {held.ticks, error, id};
    }
    return true;
  });
  hold_until(common.last);
  return samples;
}

}  // namespace tickscope
