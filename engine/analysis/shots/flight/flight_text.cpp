// The sentences for each cause of a dispute over a projectile.
#include <fmt/core.h>

#include "engine/analysis/shots/explanation.h"
#include "engine/analysis/shots/flight/flight_cause.h"

namespace tickscope {
namespace {

class FlightTeller {
 public:
  FlightTeller(const Sides& sides, const FlightDiagnosis& diagnosis, BodyId target)
      : sides_(sides), flight_(*sides.flight), diagnosis_(diagnosis), denied_(sides.claim->counts()) {
    // If the projectile reaches the target both times, what changed is a body in front of it.
    const FlightTest& missing = denied_ ? diagnosis.before : diagnosis.after;
    const Call stopped = sides.narrowed(flight_.calls(missing));
    const std::optional<Encounter> passed = flight_.encounter(missing, target);
    blocked_ = passed && passed->approach.gap == 0 && stopped.counts() && stopped.body != target;
    culprit_ = blocked_ ? *stopped.body : target;
    name_ = sides.label(culprit_);
    if (passed && !blocked_) gap_ = passed->approach.gap;
    met_ = flight_.encounter(denied_ != blocked_ ? diagnosis.after : diagnosis.before, culprit_);
    story_.symptom = {.subject = name_, .size = shift()};
  }

  CauseStory tell() {
    story_.text = text();
    const double off_ms = sides_.rewind.used_ms - sides_.client_ms;
    if (diagnosis_.cause > Cause::rewind_time && diagnosis_.cause != Cause::unexplained &&
        std::abs(off_ms) >= 1) {
      story_.text =
          fmt::format("The server tested it {} too {}, but would disagree even at the right time. {}",
                      duration_text(off_ms), off_ms > 0 ? "late" : "early", story_.text);
    }
    return story_;
  }

 private:
  std::string text() {
    switch (diagnosis_.cause) {
      case Cause::stepped_over: return stepped_over();
      case Cause::server_query: return query();
      case Cause::clamped: return cut("the maximum rewind is", sides_.test.policy.max_rewind_ms);
      case Cause::history_gap: return cut("the server's history holds only", sides_.test.policy.history_ms);
      case Cause::rewind_time: return rewind_time();
      case Cause::not_rewound:
        story_.symptom.form = Symptom::Form::present_pose;
        return fmt::format("The server did not rewind {}: it tested its present pose, {} from where it was{}",
                           name_, size(shift()), so());
      case Cause::shape: return fmt::format("The two sides used different hitboxes for {}{}", name_, so());
      case Cause::client_path: return client_path();
      case Cause::ray: return launch() + so();
      default: return unexplained();
    }
  }

  std::string size(double length) const { return length_text(length, sides_.past.header()); }

  std::optional<Vec2d> place_in(const FlightTest& test) const {
    const Moment world = flight_.world(test, met_ ? met_->ms : 0);
    const Target* target = world.find(culprit_);
    return target != nullptr ? std::optional(widen(target->pose.position)) : std::nullopt;
  }
  /// How far the step that ended the dispute moved the culprit, at the moment of the meeting.
  double shift() const {
    const std::optional<Vec2d> before = place_in(diagnosis_.before);
    const std::optional<Vec2d> after = place_in(diagnosis_.after);
    return before && after ? length(*before - *after) : 0;
  }

  std::string so() const {
    if (blocked_)
      return denied_ ? ", so on the server it was in the way." : ", so on the server it was not in the way.";
    if (!gap_ || *gap_ == 0) return ".";
    return denied_ ? fmt::format(", so the projectile missed by {}.", size(*gap_))
                   : fmt::format(", so the server hit it with a projectile that would have missed by {}.",
                                 size(*gap_));
  }

  std::string stepped_over() {
    if (diagnosis_.wall) story_.symptom.form = Symptom::Form::through_wall;
    const Path& path = flight_.path({});
    const double ms = diagnosis_.wall ? flight_.log().client.duration_ms() : met_ ? met_->ms : 0;
    std::size_t step = 1;
    while (step + 1 < path.steps.size() && path.steps[step].ms < ms) ++step;
    story_.symptom.size =
        step < path.steps.size() ? length(path.steps[step].position - path.steps[step - 1].position) : 0;
    return fmt::format(
        "The server's projectile went through {} between two of its steps, which are {} apart. It touched it "
        "at "
        "neither.",
        diagnosis_.wall ? sides_.label(*diagnosis_.wall) : name_, size(story_.symptom.size));
  }

  std::string query() {
    const char* lead = "The server's hit test is at fault: on its own path and poses the projectile";
    if (diagnosis_.wall) {
      story_.symptom.form = Symptom::Form::through_wall;
      return fmt::format("{} touches {} at one of its steps, and flies on.", lead,
                         sides_.label(*diagnosis_.wall));
    }
    story_.symptom.form = denied_ ? Symptom::Form::dropped_hit : Symptom::Form::phantom_hit;
    if (denied_) return fmt::format("{} touches {}.", lead, name_);
    return gap_ > 0.0 ? fmt::format("{} misses {} by {}.", lead, name_, size(*gap_))
                      : fmt::format("{} meets {} first.", lead, name_);
  }

  std::string meanwhile() const {
    if (!place_in(diagnosis_.before) || !place_in(diagnosis_.after))
      return fmt::format(
          "In that time {} {}.", name_,
          !place_in(diagnosis_.before) == (diagnosis_.before.time_ms > diagnosis_.after.time_ms) ? "despawned"
                                                                                                 : "spawned");
    return fmt::format("In that time {} moved {}{}", name_, size(shift()), so());
  }

  std::string cut(const char* limit, double limit_ms) const {
    return fmt::format("The projectile needed a rewind of {}, but {} {}. {}",
                       duration_text(sides_.past.now_ms() - sides_.rewind.requested_ms), limit,
                       duration_text(limit_ms), meanwhile());
  }

  std::string rewind_time() const {
    const double off_ms = diagnosis_.before.time_ms - diagnosis_.after.time_ms;
    const bool rewinds = sides_.past.now_ms() - sides_.rewind.used_ms > 0.05;
    return fmt::format("The server's projectile met {} {} {} in its path than the shooter's did{}. {}", name_,
                       duration_text(off_ms), off_ms > 0 ? "later" : "earlier",
                       rewinds ? "" : ": the server does not rewind for it", meanwhile());
  }

  std::string client_path() const {
    if (!place_in(diagnosis_.before))
      return fmt::format("The shooter's client drew {} when the server did not have it.", name_);
    if (!place_in(diagnosis_.after)) return fmt::format("The shooter's client was not drawing {}.", name_);
    return fmt::format(
        "The shooter's client drew {} at a spot {} from where the server had it at that moment{}", name_,
        size(shift()), so());
  }

  /// The largest of the differences between the two paths, measured where they meet the target.
  std::string launch() {
    const Path& server = flight_.path({});
    const Path& client = flight_.path({.client_path = true});
    const double both_fly_ms = std::min(server.duration_ms(), client.duration_ms());
    const double ms = met_ ? std::min(met_->ms, both_fly_ms) : both_fly_ms;
    const Vec2d on_server = flight_.log().server.launch_velocity().value_or(Vec2d{});
    const Vec2d on_client = flight_.log().client.launch_velocity().value_or(on_server);
    const double moved = length(server.at(0) - client.at(0));
    const double turned = std::abs(std::atan2(cross(widen(server.direction), widen(client.direction)),
                                              dot(widen(server.direction), widen(client.direction))));
    const double faster = length(on_server) > 0 ? length(on_server) - length(on_client) : 0;
    const double apart = length(server.at(ms) - client.at(ms));
    const std::array effects{moved, turned * length(on_client) * ms / 1000, std::abs(faster) * ms / 1000,
                             double{std::abs(server.radius - client.radius)}, apart / 4};
    story_.symptom.size = apart;
    Symptom::Form& form = story_.symptom.form;
    const double largest = std::ranges::max(effects);
    const bool ended_early = met_ && met_->ms > both_fly_ms;
    if (largest <= (ended_early ? met_->target.reach / 4 : sides_.past.margin_at(narrow(server.at(ms))))) {
      form = Symptom::Form::size;
      return fmt::format("The server's projectile flew for {} and the shooter's for {}",
                         duration_text(flight_.log().server.duration_ms()),
                         duration_text(flight_.log().client_duration_ms));
    }
    if (largest == effects[0]) {
      form = Symptom::Form::origin;
      return fmt::format("The server's projectile started {} from the shooter's", size(moved));
    }
    if (largest == effects[1]) {
      form = Symptom::Form::direction;
      return fmt::format("The server's projectile left {} off the shooter's", degrees_text(turned));
    }
    if (largest == effects[2]) {
      form = Symptom::Form::speed;
      return fmt::format("The server's projectile flew at {} a second and the shooter's at {}",
                         size(length(on_server)), size(length(on_client)));
    }
    if (largest == effects[3]) {
      form = Symptom::Form::size;
      return fmt::format("The server's projectile was {} across and the shooter's {}",
                         size(2 * server.radius), size(2 * client.radius));
    }
    return fmt::format("The two projectiles left alike, but were {} apart at {}", size(apart), name_);
  }

  std::string unexplained() {
    std::string& field = story_.symptom.subject;
    if (flight_.log().is_too_short()) {
      field.clear();
      return "The projectile ended within its first steps, so the logs do not show how it was moving.";
    }
    if (diagnosis_.graze) {
      field = !sides_.is_reported || sides_.shot.server->used_ms ? "" : "server.used_ms";
      return fmt::format(
          "It is too near a thing to tell: the projectile only grazes {} or a wall, or meets it as it comes "
          "or goes.{}",
          name_,
          field.empty() ? "" : " Log server.used_ms, the moment that the server tests against, to tell.");
    }
    if (flight_.log().client_inferred || flight_.log().client.steps.empty()) {
      field = "the client's own frames, with its projectile in them";
      return fmt::format("Nothing recorded explains it. Log {}, to see what it met on the shooter's screen.",
                         field);
    }
    field.clear();
    FlightTest stepwise = diagnosis_.after;
    stepwise.steps_only = true;
    if (!denied_ && !sides_.narrowed(flight_.calls(stepwise)).counts())
      return fmt::format("On the shooter's own screen the projectile went through {} between two frames.",
                         name_);
    return fmt::format("Nothing recorded explains it: on the shooter's own screen the projectile {}.",
                       gap_ > 0.0 ? fmt::format("misses {} by {}", name_, size(*gap_)) : "meets " + name_);
  }

  const Sides& sides_;
  const Flight& flight_;
  const FlightDiagnosis& diagnosis_;
  bool denied_;
  bool blocked_ = false;
  BodyId culprit_{};
  std::string name_;
  std::optional<double> gap_;     ///< In the one of the two tests that misses.
  std::optional<Encounter> met_;  ///< In the one that hits the culprit.
  CauseStory story_;
};

}  // namespace

CauseStory flight_story(const Sides& sides, const FlightDiagnosis& diagnosis, BodyId target) {
  return FlightTeller(sides, diagnosis, target).tell();
}

}  // namespace tickscope
