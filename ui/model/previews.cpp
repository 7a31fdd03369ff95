#include "ui/model/previews.h"

#include "engine/analysis/shots/join.h"
#include "engine/sim/replay_recorder.h"

namespace tickscope::ui {
namespace {

void look_for_subject(Preview& preview, const BundledScene& bundled, const std::vector<BodyId>& players,
                      Progress& progress) {
  // Joined, since what a rocket hit is in later records than its shot.
  const Match match = Match::of(preview.recording);
  for (const Shot& shot : shots_of(match, match.main(), progress)) {
    const Verdict verdict = judge(preview.recording, shot);
    if (!verdict.disputed() || std::ranges::count(players, verdict.target) == 0) continue;
    preview.shot.emplace(preview.recording, shot, std::nullopt);
    return;
  }
  if (!bundled.glitch) return;
  const std::vector<Glitch> found = find_glitches(preview.recording, {}, progress).glitches;
  if (const auto glitch = std::ranges::find(found, bundled.glitch, &Glitch::kind); glitch != found.end())
    preview.glitch = *glitch;
}

Preview make_preview(const Scene& scene, const BundledScene& bundled, const GameFactory& make_game,
                     Progress& progress) {
  constexpr double slice_seconds = 5;
  const auto file = File::temporary(scene.name);
  Simulation simulation(scene, make_game);
  const auto writer = make_writer(file, Encoding::tickrec, replay_header(scene));
  ReplayRecorder recorder(simulation, *writer, bundled.glitch.has_value());
  writer->flush();
  Preview preview{Recording(file)};
  const bool has_subject = scene.game.options.has("fault") || bundled.glitch;
  while (has_subject && !preview.shot && !preview.glitch &&
         simulation.frame().time_ms < bundled.seconds * 1000) {
    for (int i = 0; i < slice_seconds * scene.tick_hz; ++i) {
      progress.report(0, 1);
      recorder.step();
    }
    writer->flush();
    preview.recording.refresh();
    look_for_subject(preview, bundled, simulation.game().players(), progress);
  }
  return preview;
}

}  // namespace

const Preview* Previews::find(const Catalog& catalog, const BundledScene& scene) {
  if (const auto made = made_.find(scene.name); made != made_.end())
    return made->second ? &*made->second : nullptr;
  if (busy()) return nullptr;
  made_[scene.name];
  job_.start("", [this, scene, &catalog](Progress& progress) -> Job::Finish {
    return [this, name = scene.name,
            preview = make_preview(*catalog.scene(scene.name), scene, catalog.factory(), progress)] {
      made_[name] = preview;
    };
  });
  return nullptr;
}

void Previews::update() {
  try {
    job_.poll();
  } catch (const std::exception&) {
    return;  // The card goes without its picture, and opening the demo says what is wrong.
  }
}

}  // namespace tickscope::ui
