// What one player's client drew, simulated again from the current replay.
#pragma once

#include "ui/model/document.h"

namespace tickscope::ui {

class PlayerScreen {
 public:
  PlayerScreen(Services& services, const Document& document) : services_(&services), document_(&document) {}

  /// Empty goes back to the server's view.
  void view(std::optional<BodyId> player);
  std::optional<BodyId> viewed_player() const { return viewed_player_; }
  /// Null unless a player is viewed, and its screen has been simulated as far as this tick.
  const Recording* recording_at(Tick tick) const;

  void update();
  void list_jobs(JobList& jobs);

 private:
  Services* services_;
  const Document* document_;
  std::optional<BodyId> viewed_player_;
  std::optional<FrameSource> frames_;
};

}  // namespace tickscope::ui
