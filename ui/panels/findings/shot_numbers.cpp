// The inspector's numbers for a shot, which depend on its kind.
#include <fmt/core.h>

#include <set>

#include "engine/analysis/shots/attack_query.h"
#include "engine/analysis/shots/findings.h"
#include "engine/analysis/shots/join.h"
#include "engine/model/outline.h"
#include "ui/model/labels.h"
#include "ui/panels/findings/shot_panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

class ShotNumbers {
 public:
  ShotNumbers(const ShotFocus& focus, const Header& header)
      : focus_(&focus), shot_(&focus.shot), verdict_(&focus.verdict), header_(&header) {}

  void draw() {
    add_results();
    if (shot_->join && shot_->join->flight) add_flight();
    add_names();
    add_times();
    add_geometry();
    std::string others;
    for (const std::string& name : verdict_->inferred) {
      if (!marked_.contains(name)) others.append(others.empty() ? "" : ", ").append(label_of_inferred(name));
    }
    if (!others.empty()) facts_.add("Also inferred", others);
  }

 private:
  /// What to put after a value that goes by any of these names.
  std::string mark(std::initializer_list<const char*> names) {
    marked_.insert(names.begin(), names.end());
    const bool inferred = std::ranges::any_of(
        names, [&](const char* name) { return std::ranges::count(verdict_->inferred, name) > 0; });
    return inferred ? ", inferred" : "";
  }
  std::string ago(double time_ms) const { return fmt::format("{:.1f} ms ago", verdict_->now_ms - time_ms); }
  void add_length(const char* name, double length) { facts_.add(name, length_text(length, *header_)); }

  void add_span(const char* name, double ms, bool unlogged, const char* field) {
    const std::string inferred = mark({field});
    facts_.add(name, unlogged && inferred.empty() ? "not logged" : fmt::format("{:.1f} ms{}", ms, inferred));
  }

  void add_results() {
    const auto seen = reported_hits(*shot_, *verdict_, Side::client);
    const auto decided = reported_hits(*shot_, *verdict_, Side::server);
    facts_.add("Shooter saw",
               seen ? focus_->hits_text(*seen, shot_->client ? shot_->client->part : "") +
                          mark({"client.hit", "client.hits"})
                    : "not logged",
               colors().shooter_saw);
    facts_.add("Server hit",
               !verdict_->tested ? "not tested"
               : decided ? focus_->hits_text(*decided, verdict_->part) + mark({"server.hit", "server.hits"})
                         : "not logged",
               colors().server_tested);
    if (const auto range = focus_->target_range()) {
      if (verdict_->target != verdict_->hit || verdict_->hits.size() > 1)
        facts_.add("Target", focus_->label_of(*verdict_->target));
      add_length("At a range of", *range);
    }
    for (const auto& [side, name] :
         {std::pair{Side::client, "Shooter's miss"}, {Side::server, "Server's miss"}}) {
      if (const auto approach = focus_->approach(side); approach && approach->gap > 0)
        add_length(name, approach->gap);
    }
    const char* cause = name_of(verdict_->cause);
    if (verdict_->disputed())
      facts_.add("Cause", std::string(shot_kind.label_of(cause)), colors().text, shot_kind.meaning_of(cause));
  }

  void add_names() {
    const Attack& attack = shot_->attack;
    facts_.add("Tick", fmt::format("{}", shot_->tick));
    if (!verdict_->peer.empty()) facts_.add("Fired by", verdict_->peer);
    if (attack.key) facts_.add("Key", attack.key->text);
    if (attack.pellet) facts_.add("Pellet", std::to_string(*attack.pellet));
    if (!attack.weapon.empty()) facts_.add("Weapon", attack.weapon);
    if (attack.pierce || !attack.is_ray())
      facts_.add("Kind", attack.projectile ? "projectile"
                         : attack.shape    ? server_query(*shot_).noun()
                                           : "piercing ray");
  }

  void add_times() {
    add_span("Round trip", shot_->rtt_ms, shot_->unlogged.rtt_ms, "rtt_ms");
    add_span("Interpolation", shot_->interp_ms, shot_->unlogged.interp_ms, "interp_ms");
    if (shot_->join && shot_->join->fired_ms) facts_.add("Fired", ago(*shot_->join->fired_ms));
    facts_.add(verdict_->view_ms ? "Shooter's view" : "View, estimated",
               ago(verdict_->client_ms) + mark({"view_ms"}));
    if (!verdict_->tested) return;
    const Rewind& rewind = verdict_->rewind;
    if (!shot_->attack.projectile) facts_.add("Policy asked", ago(rewind.requested_ms));
    facts_.add("Server used",
               ago(rewind.used_ms) + (rewind.clamped() ? ", clamped" : "") + mark({"used_ms", "tested_ms"}));
    if (verdict_->logged_ms) facts_.add("Server logged", ago(*verdict_->logged_ms));
    if (verdict_->time_error_ms)
      facts_.add("Time error", fmt::format("{:+.1f} ms", *verdict_->time_error_ms));
    if (!focus_->has_history()) return;
    const ShotViews& views = focus_->views;
    facts_.add("History",
               fmt::format("{:.0f}% from tick {} to {}", 100 * views.share, views.from.tick, views.to.tick));
  }

  void add_geometry() {
    facts_.add("Origin", pair_text(shot_->origin));
    facts_.add("Direction", pair_text(shot_->direction));
    if (shot_->attack.shape) add_length("Reach", reach_of({*shot_->attack.shape}));
    if (shot_->attack.is_ray() && shot_->width > 0) add_length("Width", shot_->width);
  }

  void add_flight() {
    const FlightLog& log = *shot_->join->flight;
    const auto add_path = [&](const char* name, const Path& path, bool inferred) {
      if (path.steps.empty()) return facts_.add(name, "not logged");
      const std::optional<Vec2d> velocity = path.launch_velocity();
      facts_.add(name, fmt::format("{:.0f} ms{}{}", path.duration_ms(),
                                   velocity ? " at " + length_text(length(*velocity), *header_) + "/s" : "",
                                   inferred ? ", inferred" : ""));
    };
    marked_.insert("client.path");
    add_path("Shooter's flight", log.client, log.client_inferred);
    add_path("Server's flight", log.server, false);
    double longest = 0;
    for (std::size_t i = 1; i < log.server.steps.size(); ++i)
      longest =
          std::max<double>(longest, length(log.server.steps[i].position - log.server.steps[i - 1].position));
    if (longest > 0) add_length("Longest step", longest);
    if (const float radius = std::max(log.server.radius, log.client.radius); radius > 0)
      add_length("Radius", radius);
  }

  const ShotFocus* focus_;
  const Shot* shot_;
  const Verdict* verdict_;
  const Header* header_;
  Facts facts_{"shot"};
  std::set<std::string> marked_;  ///< The names of inferred values that have a row of their own.
};

}  // namespace

void draw_shot_numbers(const Context& context, const ShotFocus& focus) {
  section(context, "Numbers");
  ShotNumbers(focus, context.workspace().header()).draw();
}

}  // namespace tickscope::ui
