// What every panel is given: the model, the user's choices of what to show, and a way to issue commands.
#pragma once

#include <map>

#include "engine/games/catalog.h"
#include "ui/model/session.h"
#include "ui/model/settings.h"
#include "ui/panels/keys.h"
#include "ui/panels/panel_command.h"
#include "ui/render/shot_painter.h"

namespace tickscope::ui {

/// Which list gets Up and Down.
struct ListFocus {
  std::string owner;
  bool owner_drawn = false;  ///< In this frame.
  bool offered = false;      ///< The next list that is drawn takes it.

  void begin_frame() {
    if (!std::exchange(owner_drawn, false)) owner.clear();
  }
};

/// The switches of the View menu.
struct ViewState {
  /// Each document starts with these off.
  struct Modes {
    bool follow_body = false;
    bool measuring = false;
    bool world_only = false;
  };

  Settings settings;
  Overlays overlays;
  ShotLayers layers;
  bool side_by_side = false;
  Modes modes;
  ListFocus list_focus;
};

/// Where named widgets were drawn this frame, so that tests of the real window can click on them.
using Landmarks = std::map<std::string, std::pair<ImVec2, ImVec2>>;

/// Takes commands, to carry them out once the panel that issued them has been drawn.
class CommandQueue {
 public:
  void issue(PanelCommand command);
  bool empty() const { return waiting_.empty(); }
  std::vector<PanelCommand> take() { return std::exchange(waiting_, {}); }

 private:
  std::vector<PanelCommand> waiting_;
};

struct Context {
  Session& session;
  const Catalog& catalog;
  ViewState& view;
  const Fonts& fonts;
  const Keys& keys;
  Landmarks& landmarks;
  CommandQueue& commands;

  bool has_document() const { return session.workspace() != nullptr; }
  /// It needs a document.
  Workspace& workspace() const { return *session.workspace(); }
  /// Null unless the scene editor is what the window shows.
  SceneDraft* draft() const { return has_document() ? nullptr : session.draft(); }
  /// Of what the window shows. Null on the start screen.
  History* history() const {
    return has_document() ? &workspace().history : draft() != nullptr ? &draft()->history : nullptr;
  }
  /// Whether the keyboard and mouse steer a player, and not the window.
  bool input_goes_to_game() const { return has_document() && workspace().live.steered(); }

  void issue(PanelCommand command) const { commands.issue(std::move(command)); }
  /// Names the widget that was just drawn.
  void mark(const std::string& name) const;
};

}  // namespace tickscope::ui
