// The moments that the start screen shows of its demos, which are simulated in the background.
#pragma once

#include <map>

#include "engine/analysis/glitches/glitch.h"
#include "engine/analysis/shots/focus.h"
#include "engine/games/catalog.h"
#include "ui/model/job.h"

namespace tickscope::ui {

/// What a bundled scene is there to show, as its name tells.
struct DemoPlan {
  explicit DemoPlan(const std::string& name);

  bool dispute;
  std::optional<GlitchKind> glitch;
  double seconds;
};

struct Preview {
  Recording recording;
  std::optional<ShotFocus> shot;  ///< Its first dispute over a player.
  std::optional<Glitch> glitch;
};

class Previews {
 public:
  /// Null until it is ready, and for a scene that cannot be run. Asking for it starts the work.
  const Preview* find(const Catalog& catalog, const std::string& name);
  /// Takes in a preview that is ready.
  void update();
  bool busy() const { return job_.running(); }

 private:
  std::map<std::string, std::optional<Preview>> made_;
  Job job_;
};

}  // namespace tickscope::ui
