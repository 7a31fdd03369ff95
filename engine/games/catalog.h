// The games and scenes that a build offers: the bundled ones, and those that a user has linked in.
#pragma once

#include "engine/games/games.h"

namespace tickscope {

class Catalog {
 public:
  /// Of several versions of one game, the highest is offered and the others keep their replays working.
  /// Throws InputError for a game with a bundled name, or one that is given twice.
  explicit Catalog(std::vector<OwnGame> own = {});

  const GameFactory& factory() const { return factory_; }
  /// The user's own come first.
  const std::vector<BundledScene>& scenes() const { return scenes_; }
  /// Empty if there is none of that name.
  std::optional<Scene> scene(std::string_view name) const;

 private:
  std::vector<OwnGame> own_;
  std::vector<BundledScene> scenes_;
  GameFactory factory_;
};

}  // namespace tickscope
