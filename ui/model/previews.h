// The moments that the start screen shows of its demos, which are simulated in the background.
#pragma once

#include <map>

#include "engine/analysis/glitches/glitch.h"
#include "engine/analysis/shots/focus.h"
#include "engine/games/catalog.h"
#include "ui/model/background/job.h"

namespace tickscope::ui {

struct Preview {
  Recording recording;
  std::optional<ShotFocus> shot;  ///< Its first dispute over a player.
  std::optional<Glitch> glitch;
};

class Previews {
 public:
  /// Null until it is ready, and for a scene that cannot be run. Asking for it starts the work.
  const Preview* find(const Catalog& catalog, const BundledScene& scene);
  /// Takes in a preview that is ready.
  void update();
  bool busy() const { return job_.running(); }

 private:
  std::map<std::string, std::optional<Preview>> made_;
  Job job_;
};

}  // namespace tickscope::ui
