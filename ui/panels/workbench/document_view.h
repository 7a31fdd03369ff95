// The panels of one document: where each lies, and which comes to the front when.
#pragma once

#include "ui/model/bookmarks.h"
#include "ui/panels/branch_list.h"
#include "ui/panels/findings/finding_table.h"
#include "ui/panels/findings/overview_list.h"
#include "ui/panels/input_editor.h"
#include "ui/panels/mark_list.h"
#include "ui/panels/menus/context_menu.h"
#include "ui/panels/timeline/timeline.h"
#include "ui/panels/transport.h"
#include "ui/panels/viewport/viewport.h"
#include "ui/panels/workbench/tab_bar.h"
#include "ui/panels/world/body_list.h"
#include "ui/panels/world_panel.h"

namespace tickscope::ui {

class DocumentView {
 public:
  /// The workspace must outlive it.
  DocumentView(Workspace& workspace, ViewState& view, Bookmarks& bookmarks);
  DocumentView(const DocumentView&) = delete;
  DocumentView& operator=(const DocumentView&) = delete;
  ~DocumentView();

  void draw(const Context& context);
  const Viewport& viewport() const { return viewport_; }
  bool lists_contacts() const { return bodies_.lists_contacts(); }
  /// A document that is still loading has none yet.
  void restore_bookmark();
  void keep_bookmark() const;

  void run(const command::ShowTab& show);
  void run(const command::ShowFindings& show);
  void run(const command::FrameView& frame) { viewport_.frame(frame.framing, frame.region); }
  void run(const command::TypeTick& /*type*/) { transport_.start_typing(); }
  void run(const command::NameMark& /*name*/) { marks_.start_naming(); }
  void run(const command::OpenMenu& open) { menu_.open(open.tick); }
  void run(const command::ZoomTimeline& zoom) { timeline_.zoom_to(zoom.ticks); }

 private:
  void add_tabs();
  void present(const Finding& selected);
  void present_first_results();
  void unfold(bool Settings::* folded);

  Workspace* workspace_;
  ViewState* view_;
  Bookmarks* bookmarks_;
  ContextMenu menu_;
  Viewport viewport_;
  Transport transport_;
  Timeline timeline_;
  OverviewList overview_;
  BodyList bodies_;
  std::map<const FindingKind*, FindingTable> finding_tables_;
  BranchList branches_;
  InputEditor inputs_;
  WorldPanel world_;
  MarkList marks_;
  TabBar left_{"left"}, right_{"right"};
  bool presented_findings_ = false;
  bool presented_value_ = false;
  bool resuming_ =
      false;  ///< The finding that it was left on is yet to be selected, which must not move the camera.
};

}  // namespace tickscope::ui
