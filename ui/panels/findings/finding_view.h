// All that is particular to one kind of finding in the window. The table, the lane, the inspector and the
// viewport are written once, over these.
#pragma once

#include "ui/model/findings/finding_rows.h"
#include "ui/panels/context.h"
#include "ui/panels/timeline/tick_bars.h"

namespace tickscope::ui {

// What a kind gets unless it gives its own.
void explain_lack_of_findings(const Context& context, const FindingKind& kind);
std::string describe_by_sentence(const Finding& finding, const std::string& place);
void inspect_by_sentence(const Context& context, const Finding& finding);

/// A kind must give `kind`. The rest have defaults.
struct FindingView {
  struct Cell {
    std::string text;
    ImU32 color;
    std::string help{};  ///< For its tooltip.
  };

  struct Column {
    const char* title;
    /// Null for a column that takes `weight` shares of what the others leave.
    float (*width)(const FindingList&) = nullptr;
    float weight = 0;

    Cell (*cell)(const Context&, const Finding&);
    /// Null in every column of a table that cannot be sorted.
    bool (*before)(const Finding&, const Finding&) = nullptr;
    bool sorted_at_first = false;
    /// For the row of a bundle, given the member that stands for it and then all. Null for that one's `cell`.
    Cell (*bundle_cell)(const Finding&, std::span<const Finding* const>) = nullptr;
    Cell (*member_cell)(const Finding&) = nullptr;  ///< Under a bundle that is open. Null for `cell`.
  };

  /// One choice of what to list. The subject and the cause are chosen apart.
  struct Preset {
    const char* label;
    FindingFilter filter;
    bool (*offered)(const OpenRecording&) = nullptr;  ///< Null for always.
  };

  struct Table {
    std::vector<Column> columns;  ///< With none, the tab has only its head.
    std::vector<Preset> presets;  ///< The first lets all pass. There may be none.
    const char* all_subjects = "All bodies";
    Bundling bundling{};
    /// Above everything: the analysis's settings, and why there is nothing to list if that is so.
    void (*draw_head)(const Context&, const FindingKind&) = explain_lack_of_findings;
    void (*draw_under_filters)(const Context&) = nullptr;  ///< May be null.
    float least_height_em = 0;
    bool follows_play = false;  ///< In live play it scrolls to the newest.
    bool shown_when_first_found = false;
    bool shown_when_selected = false;
    bool shown_in_a_match =
        false;  ///< When selected. Otherwise the list of all findings stays in front there.
  };

  /// A second tab, after the table's.
  struct Summary {
    const char* title = nullptr;  ///< Null for none.
    void (*draw)(const Context&) = nullptr;
  };

  struct OnTimeline {
    /// For findings of one tick. If it is null, each is drawn as a span of `span_color`.
    BarStyle (*bar_of)(const Finding&) = nullptr;
    ImU32 Colors::* span_color = &Colors::accent;
    /// The tooltip. `place` says which tick is under the cursor.
    std::string (*describe)(const Finding&, const std::string& place) = describe_by_sentence;
    /// Across all the lanes, under their marks. May be null.
    void (*paint_selected)(const Context&, Canvas&, const TimeScale&) = nullptr;
  };

  /// What the camera is to show, and the share of the view that it is to fill.
  struct Fit {
    Bounds bounds;
    double fill;
  };

  struct InViewport {
    /// For the selected one. Null, or an empty result, frames its body.
    std::optional<Fit> (*fit)(const Context&, const Finding&, Framing) = nullptr;
    /// Over the world, for each that is under way at the playhead. May be null.
    void (*paint)(Canvas&, const Frame&, const Finding&) = nullptr;
    bool trails = false;  ///< The selected one's body always shows where it came from.
    /// Draws the selected one in place of the world, or one of its `panes`. It returns the legend, which for
    /// a pane is just its title. May be null.
    std::vector<LegendEntry> (*paint_alone)(const Context&, Canvas&, std::optional<int> pane) = nullptr;
    int panes = 1;
    /// What each pane closes in on, if there are several.
    Bounds (*pane_bounds)(const Context&, int pane) = nullptr;
    const char* hint_when_away = "";  ///< With `paint_alone`, for when the playhead has left it.
  };

  /// A finding in a few words, for a list of all kinds.
  struct Brief {
    std::string who;
    Cell what;
  };
  static Brief brief_by_length(const Context& context, const Finding& finding);

  const FindingKind* kind;
  Table table;
  Summary summary;
  OnTimeline timeline;
  InViewport viewport;
  /// At the head of the inspector.
  void (*inspect)(const Context&, const Finding&) = inspect_by_sentence;
  Brief (*brief)(const Context&, const Finding&) = brief_by_length;
};

// Cells that several kinds have.
FindingView::Cell time_cell(const Context& context, const Finding& finding);
/// Its label, with its meaning as the help.
FindingView::Cell cause_cell(const Finding& finding, ImU32 color);
/// One of its bodies, which had this name at the time. The user's own player is "you".
FindingView::Cell body_cell(const Context& context, const Finding& finding, BodyId id, std::string_view name);

/// In the order of their tabs and lanes.
const std::vector<FindingView>& finding_views();
const FindingView& view_of(const FindingKind& kind);
/// Null unless a finding is selected.
const FindingView* view_of_selected(const Context& context);

// Each is in the file of its name.
FindingView shot_view();
FindingView correction_view();
FindingView picture_view();
FindingView glitch_view();
FindingView desync_view();

}  // namespace tickscope::ui
