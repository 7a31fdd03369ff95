#include "engine/report/correction_section.h"

#include <fmt/core.h>

#include "engine/analysis/prediction/findings.h"
#include "engine/analysis/prediction/input_table.h"
#include "engine/model/outline.h"
#include "engine/model/rounded.h"
#include "engine/report/blocks.h"
#include "engine/report/correction_table.h"
#include "engine/report/html.h"

namespace tickscope {
namespace {

/// An SVG picture of a part of the world.
class PathPicture {
 public:
  PathPicture(const Bounds& bounds, const Header& header)
      : center_(widen(bounds.center())), up_(header.y_down ? 1 : -1) {
    const Vec2d extent = widen(bounds.size());
    scale_ = 0.8 / std::max({extent.x / size.x, extent.y / size.y, 1e-9});
  }

  void add_bodies(const Frame& frame) {
    constexpr std::size_t most_points = 2000;
    std::size_t points = 0;
    for (std::size_t i = 0; i < frame.states.size() && points < most_points; ++i) {
      const Pose& pose = frame.states[i].pose;
      const LayoutBody& body = frame.bodies()[i];
      if (!is_finite(pose) || length(widen(pose.position) - center_) > body.reach + length(size) / scale_)
        continue;
      for (const Shape& shape : body.def->shapes) {
        points += Outline(shape).size() + (is_rounded(shape) ? steps_in_a_turn : 0);
        if (points <= most_points) add_outline(shape, TransformD(pose));
      }
    }
  }

  void add_path(std::span<const Vec2d> path, const char* color, double width, bool dashed) {
    if (path.empty()) return;
    text_ += fmt::format(R"(<g style="color:var(--{});"><polyline points="{}" style="stroke-width:{}{}"/>)",
                         color, points_text(path), width, dashed ? ";stroke-dasharray:6 4" : "");
    for (const Vec2d point : dashed || width > 3 ? path : path.last(1))
      text_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}"/>)", place(point).x, place(point).y,
                           width + 0.5);
    text_ += "</g>";
  }

  std::string svg() const {
    return fmt::format(
        R"(<svg viewBox="0 0 {} {}" role="img" aria-label="The predicted path and the server's">{}</svg>)",
        size.x, size.y, text_);
  }

 private:
  static constexpr Vec2d size{480, 220};
  static constexpr int steps_in_a_turn = 32;

  Vec2d place(Vec2d point) const {
    return size / 2.0 + Vec2d{point.x - center_.x, up_ * (point.y - center_.y)} * scale_;
  }
  std::string points_text(std::span<const Vec2d> points) const {
    std::string text;
    for (const Vec2d point : points) text += fmt::format("{:.1f},{:.1f} ", place(point).x, place(point).y);
    return text;
  }
  void add_outline(const Shape& shape, const TransformD& pose) {
    const Outline outline(shape);
    constexpr const char* style = R"(style="fill:none;stroke:var(--unknown);stroke-width:1")";
    if (is_rounded(shape)) {
      std::vector<Vec2d> boundary;
      for (const BoundaryPoint& at : rounded_boundary(shape, steps_in_a_turn))
        boundary.push_back(pose.to_world(at.point));
      text_ += fmt::format(R"(<polygon points="{}" {}/>)", points_text(boundary), style);
    } else if (outline.radius() > 0) {
      const Vec2d at = place(pose.to_world(widen(outline[0])));
      text_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" {}/>)", at.x, at.y,
                           outline.radius() * scale_, style);
    } else if (outline.size() > 0) {
      std::vector<Vec2d> corners;
      for (std::size_t i = 0; i <= outline.edge_count(); ++i)
        corners.push_back(pose.to_world(widen(outline[i])));
      text_ += fmt::format(R"(<polyline points="{}" {}/>)", points_text(corners), style);
    }
  }

  Vec2d center_;
  double up_;
  double scale_ = 1;
  std::string text_;
};

std::string correction_picture(const Match& match, const Misprediction& misprediction) {
  const auto table = prediction::InputTable::of(match, misprediction, {});
  const Recording& server = match.main().recording;
  const Frame frame = server.frame(misprediction.tick);
  const Bounds bounds = table.bounds(frame, misprediction);
  if (table.server_path.empty() || bounds.empty()) return "";
  PathPicture picture(bounds, server.header());
  picture.add_bodies(frame);
  picture.add_path(table.server_path, "cyan", 4, false);
  picture.add_path(table.predicted_path, "amber", 2, true);
  picture.add_path(table.replayed_path, "gifted", 1.5, true);
  if (const auto& snap = misprediction.snap)
    picture.add_path(std::array{snap->from, snap->to}, "denied", 2.5, false);
  return picture.svg();
}

std::string correction_summary(const CorrectionReport& report, const Header& header) {
  html::Rows players = player_correction_rows(report, header);
  for (std::vector<std::string>& row : players) std::ranges::transform(row, row.begin(), html::escaped);
  std::string text = html::card("Players", html::table("tnnnnnt", players));
  for (const std::string& note : report.unchecked) text += html::callout(note + ".");
  return report.mispredictions.empty() ? text + html::callout("Every prediction agreed with the server.")
                                       : text;
}

}  // namespace

std::string correction_section(const Match& match, const std::optional<std::string>& peer, std::size_t worst,
                               Progress& progress) {
  if (!can_have_corrections(match)) return "";
  CorrectionReport report = find_corrections(match, {}, progress, peer);
  if (report.players.empty()) return "";
  const Recording& server = match.main().recording;
  std::string text = "<h2>Corrections</h2>" + correction_summary(report, server.header());
  const std::vector<Finding> found = findings_of(std::move(report.mispredictions), server.shared_ids());
  std::vector<std::size_t> chosen = worst_first(found, worst);
  // One respawn looks much like the next.
  constexpr int most_unforeseeable = 4;
  int unforeseeable = 0;
  std::erase_if(chosen, [&](std::size_t index) {
    return found[index].severity != Severity::fault && ++unforeseeable > most_unforeseeable;
  });
  if (!chosen.empty()) {
    text +=
        R"(<h2>The worst corrections</h2><p class="dim">Each shows <span class="warning">the predicted path</span>, )"
        R"(<span class="view">the server's</span>, <span class="denied">the snap</span> and <span class="gifted">the replay</span>.</p><div class="grid">)";
    for (const std::size_t index : chosen) {
      const Misprediction& each = misprediction_of(found[index]);
      text +=
          html::card(fmt::format("Correction {} of {}: {}", each.id, html::escaped(each.peer),
                                 html::cause(correction_kind, name_of(each.cause()))),
                     fmt::format("{}<p>{}</p><p class=\"dim\">Tick {}</p>", correction_picture(match, each),
                                 html::escaped(each.explanation), each.tick));
    }
    text += "</div>\n";
  }
  html::Rows rows{{"Correction", "Tick", "Player", "Input", "Cause", "Explanation"}};
  for (const Finding& finding : found) {
    rows.push_back({std::to_string(finding.id), std::to_string(raw(finding.ticks.first)),
                    html::escaped(finding.peer), std::to_string(misprediction_of(finding).seq),
                    html::cause(correction_kind, finding.cause), html::escaped(finding.sentence)});
  }
  return text + html::folding_list("Every correction", "nnwntt", rows);
}

}  // namespace tickscope
