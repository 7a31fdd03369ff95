// The figures of peers' links that the user has pinned to the timeline.
#pragma once

#include "ui/model/match/open_match.h"

namespace tickscope::ui {

enum class LinkFigure : std::uint8_t { round_trip, loss, bytes };
constexpr auto names_of(LinkFigure) { return std::array{"Round trip", "Loss", "Bytes a second"}; }

/// A peer's name, and the figure of its link.
using LinkPin = std::pair<std::string, LinkFigure>;

struct LinkPlot {
  std::string peer;
  LinkFigure figure = LinkFigure::round_trip;
  double first_ms = 0;  ///< On the match's clock.
  double step_ms = 1;
  /// Each is of the second around its time, and NaN if the messages do not tell.
  std::vector<double> values{};

  double at(double time_ms) const;
  /// With its unit.
  std::string text_of(double value) const;
};

class LinkPlots {
 public:
  const std::vector<LinkPlot>& all() const { return plots_; }
  bool pinned(const std::string& peer, LinkFigure figure) const;
  std::vector<LinkPin> all_pinned() const;
  void set_pinned(const std::vector<LinkPin>& all);
  void update(const OpenMatch& match);

 private:
  std::vector<LinkPlot> plots_;
  Snapshot<OpenMatch::Messages> filled_from_;
};

}  // namespace tickscope::ui
