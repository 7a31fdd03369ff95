#include "engine/analysis/diff/diff.h"

#include <fmt/core.h>

#include "engine/format/json/scene_json.h"
#include "engine/store/notes.h"

namespace tickscope {
namespace {

/// Its first tick is after its last if the two have none in common.
TickRange overlap(const Recording& a, const Recording& b) {
  if (a.empty() || b.empty()) return {Tick{1}, Tick{0}};
  return {std::max(a.ticks().first, b.ticks().first), std::min(a.ticks().last, b.ticks().last)};
}

/// Calls `take` with both frames at each common tick that either stores, until it returns false.
template <class Take>
void walk_both(const Recording& a, const Recording& b, Progress& progress, Take&& take) {
  const auto [first, last] = overlap(a, b);
  for (Tick tick = first; tick <= last;) {
    progress.report(static_cast<double>(tick - first), static_cast<double>(last - first));
    if (!take(a.frame(tick), b.frame(tick))) return;
    tick = std::min(a.next_stored(tick).value_or(last + 1), b.next_stored(tick).value_or(last + 1));
  }
}

template <class T>
std::string json_of(const T& value) {
  JsonWriter out;
  write(out, value);
  return out.text();
}

/// The two have the same bodies.
std::optional<Difference> shape_difference(const Frame& a, const Frame& b, double tolerance) {
  for (std::size_t i = 0; i < a.bodies().size(); ++i) {
    const std::vector<Shape>& in_a = a.bodies()[i].def->shapes;
    const std::vector<Shape>& in_b = b.bodies()[i].def->shapes;
    auto found =
        in_a == in_b ? std::nullopt : json_difference(json_of(in_a), json_of(in_b), "shapes", tolerance);
    if (!found) continue;
    found->tick = a.tick;
    found->body = a.bodies()[i].id;
    return found;
  }
  return std::nullopt;
}

std::optional<Difference> frame_difference(const Recording& a, const Recording& b, double tolerance,
                                           std::optional<Tick>& both_lost, Progress& progress) {
  // A capture's hashes are its game's own, and a tolerance asks that small differences pass.
  const bool by_hash = tolerance == 0 && a.header().replayable() && b.header().replayable();
  std::optional<Difference> motion;
  std::optional<Difference> other;
  std::pair<LayoutRef, LayoutRef> compared;
  walk_both(a, b, progress, [&](const Frame& in_a, const Frame& in_b) {
    if (in_a.lost != in_b.lost && !other)
      other = {in_a.tick, {}, "lost", in_a.lost ? "true" : "false", in_b.lost ? "true" : "false"};
    if (in_a.lost && in_b.lost && !both_lost) both_lost = in_a.tick;
    if (in_a.lost || in_b.lost) return true;
    motion = motion_difference(in_a, in_b, tolerance);
    if (motion) return false;
    if (!other && (compared.first != in_a.layout || compared.second != in_b.layout)) {
      compared = {in_a.layout, in_b.layout};
      other = shape_difference(in_a, in_b, tolerance);
    }
    if (!other && by_hash) other = hash_difference(in_a, in_b);
    return true;
  });
  return motion ? motion : other;
}

std::optional<Difference> extent_difference(const Recording& a, const Recording& b) {
  const TickRange in_a = a.ticks();
  const TickRange in_b = b.ticks();
  const Tick first = std::min(in_a.first, in_b.first);
  if (a.header().tick_hz != b.header().tick_hz)
    return {{first, {}, "tick_hz", json_of(a.header().tick_hz), json_of(b.header().tick_hz)}};
  if (in_a.first != in_b.first) return {{first, {}, "first_tick", json_of(in_a.first), json_of(in_b.first)}};
  if (in_a.last != in_b.last)
    return {{std::min(in_a.last, in_b.last) + 1, {}, "ticks", json_of(in_a.last), json_of(in_b.last)}};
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
std::optional<Tick> input_difference(const Recording& a, const Recording& b) {
  const TickRange common = overlap(a, b);
  const auto inputs_of = [&](const Recording& recording) {
    InputLog inputs;
    recording.read_notes([&](const Note& note) {
      const auto* input = std::get_if<Input>(&note);
      if (input != nullptr && input->tick >= common.first && input->tick < common.last) inputs.add(*input);
    });
    return inputs;
  };
  return inputs_of(a).first_difference(inputs_of(b));
}

std::string message_for(const Comparison& result, const Recording& a, const Recording& b, double tolerance) {
  const TickRange common = overlap(a, b);
  const std::optional<Difference>& found = result.difference;
  const std::string alike = fmt::format("The bodies agree from tick {} to {}{}", common.first, common.last,
                                        tolerance > 0 ? fmt::format(", to within {}", tolerance) : "");
  std::string text;
  if (!found) {
    text = alike + ".";
  } else if (found->field == "ticks" || found->field == "first_tick") {
    text = fmt::format("{}, but A runs from {} to {} and B from {} to {}.",
                       common.first <= common.last ? alike : "There is no tick to compare", a.ticks().first,
                       a.ticks().last, b.ticks().first, b.ticks().last);
  } else if (found->field == "lost") {
    text = fmt::format("{} is damaged at tick {}; the bodies agree wherever both can be read.",
                       found->a == "true" ? "A" : "B", found->tick);
  } else {
    text =
        fmt::format("At tick {} {} is {} in A and {} in B.", found->tick,
                    subject_of(*found, (found->a == "false" ? b : a).frame(found->tick)), found->a, found->b);
  }
  if (a.header().units_per_meter != b.header().units_per_meter || a.header().y_down != b.header().y_down)
    text += " Their units or axes differ, and the values are compared as they stand.";
  if (!result.scene_difference.empty()) text += " The scenes differ: " + result.scene_difference + ".";
  if (result.input_difference) {
    const bool first = found && *result.input_difference < found->tick;
    text += fmt::format(" The inputs differ{} at tick {}.", first ? " first," : "", *result.input_difference);
  }
  return text;
}

}  // namespace

Comparison compare(const Recording& a, const Recording& b, double tolerance, Progress& progress) {
  std::optional<Tick> both_lost;
  Comparison result{frame_difference(a, b, tolerance, both_lost, progress),
                    scene_difference(a.header(), b.header()), input_difference(a, b)};
  if (!result.difference) result.difference = extent_difference(a, b);
  result.message = message_for(result, a, b, tolerance);
  if (both_lost)
    result.message +=
        fmt::format(" Both are damaged at tick {}, and lost ticks were not compared.", *both_lost);
  return result;
}

std::vector<ErrorSample> position_error(const Recording& a, const Recording& b, std::size_t most_samples,
                                        Progress& progress) {
  const TickRange common = overlap(a, b);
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
  walk_both(a, b, progress, [&](const Frame& in_a, const Frame& in_b) {
    hold_until(in_a.tick - 1);
    held = {{in_a.tick, in_a.tick}};
    for (std::size_t i = 0; i < in_a.states.size() && !in_a.lost && !in_b.lost; ++i) {
      const BodyId id = in_a.bodies()[i].id;
      const BodyState* other = in_b.state_of(id);
      if (other == nullptr) continue;
      const Vec2d apart = widen(in_a.states[i].pose.position) - widen(other->pose.position);
      const double error = std::sqrt(apart.x * apart.x + apart.y * apart.y);
      if (std::isfinite(error) && error > held.error) held = {held.ticks, error, id};
    }
    return true;
  });
  hold_until(common.last);
  return samples;
}

}  // namespace tickscope
