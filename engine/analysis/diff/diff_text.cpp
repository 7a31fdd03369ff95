#include "engine/analysis/diff/diff_text.h"

#include <fmt/core.h>

namespace tickscope {
namespace {

std::string ticks_of_difference(const RunDifference& found, const Pairing& pairing) {
  return pairing.by_time() ? fmt::format("tick {} of A and {} of B", found.tick, found.tick_in_b)
                           : fmt::format("tick {}", found.tick);
}

/// Such as "the position of ball (body 2)" or "score".
std::string what_differs(const RunDifference& found, const Pairing& pairing) {
  const bool is_field = found.kind == RunDifference::Kind::field;
  if (!found.written_id) return is_field ? found.field : "the " + found.field;
  std::string name;
  for (const auto& [recording, tick] :
       {std::pair{&pairing.b(), found.tick_in_b}, {&pairing.a(), found.tick}}) {
    const Frame frame = recording->frame(tick);
    const auto number = recording->ids().find(*found.written_id);
    if (const BodyDef* def = number ? frame.def_of(BodyId{*number}) : nullptr) name = def->name;
  }
  const std::string body = "body " + found.written_id->text;
  return fmt::format("the {} of {}", !is_field && found.field == "exists" ? "existence" : found.field,
                     name.empty() ? body : fmt::format("{} ({})", name, body));
}

std::string both_values(const RunDifference& found, const Pairing& pairing) {
  const auto shown = [&](const std::string& json) {
    return found.kind == RunDifference::Kind::field && json == "null" ? "not set" : json;
  };
  return fmt::format("{} {} is {} in A and {} in B.", ticks_of_difference(found, pairing),
                     what_differs(found, pairing), shown(found.a), shown(found.b));
}

std::string agreement_text(const Pairing& pairing, double tolerance) {
  const TickRange common = pairing.common();
  if (common.first > common.last) return "There is no tick to compare";
  return fmt::format("{} from tick {} to {}{}{}",
                     pairing.by_time() ? "On their clock the motion is the same" : "The bodies agree",
                     common.first, common.last, pairing.by_time() ? " of A" : "",
                     tolerance > 0 ? fmt::format(", to within {}", tolerance) : "");
}

std::string first_difference_text(const RunDifference& found, const Pairing& pairing, double tolerance) {
  if (found.kind == RunDifference::Kind::lost) {
    const bool in_a = found.a == "true";
    return fmt::format("{} is damaged or has a gap at tick {}; the bodies agree wherever both can be read.",
                       in_a ? "A" : "B", in_a ? found.tick : found.tick_in_b);
  }
  if (found.kind != RunDifference::Kind::extent) return "At " + both_values(found, pairing);
  const TickRange a = pairing.a().ticks();
  const TickRange b = pairing.b().ticks();
  if (!pairing.by_time()) {
    return fmt::format("{}, but A runs from {} to {} and B from {} to {}.",
                       agreement_text(pairing, tolerance), a.first, a.last, b.first, b.last);
  }
  const double zero_ms = pairing.of_one_match() ? std::min(pairing.a_ms(a.first), pairing.b_ms(b.first)) : 0;
  return fmt::format("{}, but A runs from {:.0f} to {:.0f} ms and B from {:.0f} to {:.0f} ms.",
                     agreement_text(pairing, tolerance), pairing.a_ms(a.first) - zero_ms,
                     pairing.a_ms(a.last) - zero_ms, pairing.b_ms(b.first) - zero_ms,
                     pairing.b_ms(b.last) - zero_ms);
}

}  // namespace

std::string comparison_text(const Comparison& result, const Pairing& pairing, double tolerance) {
  const Header& a = pairing.a().header();
  const Header& b = pairing.b().header();
  const std::optional<RunDifference>& found = result.difference;
  std::string text =
      found ? first_difference_text(*found, pairing, tolerance) : agreement_text(pairing, tolerance) + ".";
  for (const RunDifference& later : result.later) {
    text += later.kind == RunDifference::Kind::motion
                ? fmt::format(" The motion follows at {}, in {}.", ticks_of_difference(later, pairing),
                              what_differs(later, pairing))
                : " At " + both_values(later, pairing);
  }
  if (found && found->kind == RunDifference::Kind::hash && !a.replayable() && result.later.empty())
    text += " No pose or field differs, so it lies in state that is not logged.";
  if (a.tick_hz != b.tick_hz)
    text += fmt::format(" The rates differ: {} Hz in A and {} Hz in B.", a.tick_hz, b.tick_hz);
  if (result.by_time && found)
    text +=
        pairing.of_one_match() ? " They were compared on the match's clock." : " They were compared by time.";
  if (result.only_shared) text += " Bodies and fields that only one of them has were not compared.";
  if (a.units_per_meter != b.units_per_meter || a.y_down != b.y_down)
    text += " Their units or axes differ, and the values are compared as they stand.";
  if (!result.scene_difference.empty()) text += " The scenes differ: " + result.scene_difference + ".";
  if (result.input_difference) {
    const bool first = found && *result.input_difference < found->tick;
    text += fmt::format(" The inputs differ{} at tick {}.", first ? " first," : "", *result.input_difference);
  }
  if (result.both_lost)
    text += fmt::format(" Both have lost tick {}, and lost ticks were not compared.", *result.both_lost);
  return text;
}

}  // namespace tickscope
