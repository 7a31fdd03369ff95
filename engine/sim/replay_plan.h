// All that a replay is made from, in a form that is easy to change and to simulate again.
#pragma once

#include <filesystem>

#include "engine/format/writer.h"
#include "engine/model/input_log.h"
#include "engine/model/progress.h"
#include "engine/platform/output_file.h"
#include "tickscope/game/game.h"
#include "tickscope/model/error.h"

namespace tickscope {

class Recording;

struct ReplayPlan {
  Scene scene;
  std::vector<std::pair<Tick, Action>> actions;  ///< In order.
  Tick ticks{};                                  ///< The last frame.

  /// Throws InputError for a capture, saying that it cannot be `done`, such as "shrunk".
  static ReplayPlan of(const Recording& replay, const char* done);
  InputLog inputs() const;
  /// Those in the scene and those that actions spawn.
  std::vector<BodyDef*> bodies();
};

/// For a search that starts from a glitch which the plan, when it is simulated, does not have.
InputError not_shown_again(const Recording& replay, int glitch);

/// A replay that is yet to be simulated. It is made first, so that a bad path fails before a long search.
class PlannedFile {
 public:
  explicit PlannedFile(const std::filesystem::path& path);
  /// Writes the file in one step. Returns how many bodies ever exist.
  std::size_t write(const ReplayPlan& plan, const GameFactory& make_game, Progress& progress);

 private:
  Encoding encoding_;
  OutputFile output_;
};

}  // namespace tickscope
