#include "app/glitch_flags.h"

#include <fmt/core.h>

#include "app/console.h"
#include "engine/store/recording.h"

namespace tickscope {

void ThresholdFlags::declare(Options& options) {
  std::string help = "NAME=VALUE, in metres and seconds; may be repeated. The defaults:";
  for (const GlitchThresholds::Field& field : GlitchThresholds::fields())
    help += fmt::format("\n{}={}", field.name, GlitchThresholds{}.*field.value);
  options.repeated("--threshold", assignments_, help);
}

GlitchThresholds ThresholdFlags::thresholds() const {
  GlitchThresholds thresholds;
  for (const std::string& assignment : assignments_)
    located("--threshold", [&] { thresholds.set(assignment); });
  return thresholds;
}

GlitchReport report_glitches(const Recording& recording, const GlitchThresholds& thresholds) {
  ConsoleProgress progress("Looking for glitches");
  return find_glitches(recording, thresholds, progress);
}

Glitch glitch_by_id(const Recording& recording, const GlitchThresholds& thresholds, std::int64_t id) {
  const std::vector<Glitch> all = report_glitches(recording, thresholds).glitches;
  const auto found = std::ranges::find(all, id, &Glitch::id);
  if (found != all.end()) return *found;
  throw InputError(fmt::format("{}: there is no glitch {}; it has {}", recording.name(), id,
                               all.empty() ? "none" : fmt::format("{}, which `glitches` lists", all.size())));
}

}  // namespace tickscope
