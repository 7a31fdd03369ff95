// An open document, with each owner of state that lives and dies with it.
#pragma once

#include <map>

#include "ui/model/editor.h"
#include "ui/model/mark_editor.h"
#include "ui/model/match/link_plots.h"
#include "ui/model/match/pass_viewer.h"
#include "ui/model/match/peer_drawings.h"
#include "ui/model/match/screens.h"
#include "ui/model/plots.h"
#include "ui/model/shown_frames.h"
#include "ui/model/start_at.h"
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
  ShownFrames shown{document, playhead, live, screen};
  Screens screens{document, playhead};
  PassViewer passes{document, playhead, selection};
  LinkPlots link_plots;
  PeerDrawings drawings{document};
  Comparer comparer{*services_, document, live};
  Plots plots{document};
  Watches watches{*services_, document, playback, selection};
  MarkEditor marks{document, live, history};
  BranchMaker branch_maker{*services_, document};
  Branches branches{document, branch_maker, comparer, history};
  Editor editor{{*services_, document, game, playhead, live, screen, branch_maker, branches}};
  /// What the user has chosen to list, for each kind of finding.
  std::map<const FindingKind*, FindingFilter> filters;
  /// The layers of the game's own drawing that the user has switched off.
  std::set<std::string> hidden_layers;

 private:
  void leave_previous_recording();
};

}  // namespace tickscope::ui
