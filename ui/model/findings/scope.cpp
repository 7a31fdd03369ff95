#include "ui/model/findings/scope.h"

#include <fmt/format.h>

#include "engine/platform/text.h"
#include "ui/model/labels.h"

namespace tickscope::ui {

std::vector<std::string> scope_of(const OpenRecording& recording) {
  const MatchPeer& main = recording.match->main();
  std::vector<std::string> paragraphs, unchecked;
  std::vector<std::string> checked{"the physics of " + main.name};

  if (const std::size_t shots = recording.shots.judged().summary.total.known(); shots > 0) {
    checked.push_back(
        fmt::format("{} {} against what the shooter saw", shots, shots == 1 ? "shot" : "shots"));
  } else if (recording.shots.count() > 0) {
    unchecked.emplace_back("the shots, since no log says what a shooter saw");
  }

  if (const auto sync = recording.desyncs.result()) {
    paragraphs.push_back((sync->report->same() ? "In sync. " : "") + sync->report->summary);
  } else if (main.role == Role::peer) {
    unchecked.emplace_back("whether the peers stayed in sync, which takes the logs of two");
  } else if (recording.corrections.applies()) {
    std::size_t inputs = 0;
    for (const PlayerCorrections& player : recording.corrections.report().players) inputs += player.inputs;
    checked.push_back(fmt::format("the prediction of {} inputs", inputs));
  } else {
    unchecked.emplace_back("the clients' prediction, which takes `step` records on both sides");
  }

  if (recording.pictures.has_clients()) checked.emplace_back("what each client drew");
  paragraphs.push_back(fmt::format("Checked: {}.", fmt::join(checked, "; ")));
  if (!unchecked.empty()) paragraphs.push_back(fmt::format("Not checked: {}.", fmt::join(unchecked, "; ")));
  if (recording.glitches.findings() && !recording.glitches.unchecked().empty()) {
    paragraphs.push_back(
        fmt::format("Not fully checked: {}. The Glitches tab says why.",
                    ascii_lower(with_glitch_labels(unchecked_kinds(recording.glitches.unchecked())))));
  }
  for (const std::string& gap : recording.pictures.unchecked())
    paragraphs.push_back(fmt::format("Not fully checked for {}.", gap));
  return paragraphs;
}

}  // namespace tickscope::ui
