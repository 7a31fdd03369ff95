// An open document, with each owner of state that lives and dies with it.
#pragma once

#include <map>

#include "ui/model/body_filter.h"
#include "ui/model/body_names.h"
#include "ui/model/editor.h"
#include "ui/model/findings/filters.h"
#include "ui/model/mark_editor.h"
#include "ui/model/match/link_plots.h"
#include "ui/model/match/pass_viewer.h"
#include "ui/model/match/peer_drawings.h"
#include "ui/model/match/peer_fields.h"
#include "ui/model/match/screens.h"
#include "ui/model/pins.h"
#include "ui/model/plots.h"
#include "ui/model/shown_frames.h"
#include "ui/model/start_at.h"
#include "ui/model/visibility.h"
#include "ui/model/watches.h"

namespace tickscope::ui {

class Workspace {
  Services* services_;
  std::unique_ptr<Document> document_;
  std::optional<StartAt> start_;

 public:
  Workspace(Services& services, std::unique_ptr<Document> opened, const StartAt& start);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  /// Moves time on by this many real seconds, and takes in finished work.
  void update(double seconds);
  void list_jobs(JobList& jobs);
  /// Pauses and saves the current recording. What goes wrong becomes a message.
  void save(const std::filesystem::path& path);
  /// Goes there once it can, unless the user goes elsewhere first.
  void go_to(const StartAt& start);
  /// Where it is still on its way to.
  const std::optional<StartAt>& start() const { return start_; }

  OpenRecording& current() const { return *document.current(); }
  const Header& header() const { return current().header(); }

  Document& document;
  const GameInfo game;
  History history{*services_};
  Playhead playhead{header().tick_hz};
  LiveRunner live{*services_, document, playhead};
  Playback playback{document, playhead, live};
  Selection selection{playback};
  PlayerScreen screen{*services_, document};
  ShownFrames shown{*services_, document, playhead, live, screen};
  BodyNames names{document, shown};
  Visibility visibility{history, names};
  Screens screens{document, playhead};
  PassViewer passes{document, playhead, selection};
  LinkPlots link_plots;
  PeerDrawings drawings{document};
  Comparer comparer{*services_, document, live};
  PeerFields peer_fields{document, screens, selection};
  Plots plots{document, comparer, screens};
  Pins pins{plots, link_plots, names, history};
  Watches watches{*services_, document, playback, selection};
  MarkEditor marks{document, live, history};
  BranchMaker branch_maker{*services_, document};
  Branches branches{document, branch_maker, comparer, history};
  Editor editor{{*services_, document, game, playhead, live, screen, branch_maker, branches, playback,
                 history, shown, names}};
  FindingFilters filters{document};
  BodyFilter body_filter;
  /// The layers of the game's own drawing that the user has switched off.
  std::set<std::string> hidden_layers;

 private:
  void leave_previous_recording();
};

}  // namespace tickscope::ui
