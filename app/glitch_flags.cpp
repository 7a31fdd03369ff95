#include "app/glitch_flags.h"

#include <fmt/core.h>

#include "app/console.h"
#include "engine/platform/file.h"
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

void GlitchSearchFlags::declare(Options& options, const std::string& output_help,
                                const std::string& budget_help) {
  options.text("FILE", file_, "A replay");
  logs_.declare(options);
  options.integer("--glitch", id_, 1, INT32_MAX, "The glitch's id, as `glitches` lists it");
  options.text("-o,--output", out_, output_help);
  options.number("--budget-seconds", budget_, 0, 1e6, budget_help);
  thresholds_.declare(options);
}

GlitchInReplay GlitchSearchFlags::open(const Catalog& games, const char* done) const {
  const GlitchThresholds thresholds = thresholds_.thresholds();
  encoding_for(out_);
  if (same_file(file_, out_))
    throw InputError(out_ + ": the output is the replay itself, which would be lost");
  Recording replay = logs_.frames(file_, games);
  if (const std::optional<Peer>& peer = replay.header().peer; peer && peer->role == Role::client)
    throw InputError(
        fmt::format("{}: it is what {} drew, and only a replay can be {}. A stall, a smear or a dither "
                    "comes from the netcode; to keep just its seconds, use `convert` with --from and --to",
                    replay.name(), peer->name, done));
  if (!replay.header().replayable())
    throw InputError(fmt::format(
        "{}: this is a capture; it has no scene to simulate, so it cannot be {}. To rebuild "
        "the glitch in Box2D, open it, go to just before, and choose File > Make a scene of this tick",
        replay.name(), done));
  Glitch glitch = glitch_by_id(replay, thresholds, id_);
  return {std::move(replay), std::move(glitch), thresholds};
}

}  // namespace tickscope
