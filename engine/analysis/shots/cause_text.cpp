// The sentences for each cause. Their sizes are measured across the step that ended the dispute.
#include <fmt/core.h>

#include "engine/analysis/shots/explanation.h"
#include "engine/model/outline.h"

namespace tickscope {
namespace {

class Teller {
 public:
  Teller(const Sides& sides, const Diagnosis& diagnosis, Outcome outcome, BodyId target)
      : sides_(sides),
        diagnosis_(diagnosis),
        denied_(outcome == Outcome::denied),
        target_(target),
        hitting_(denied_ ? diagnosis.after : diagnosis.before),
        missing_(denied_ ? diagnosis.before : diagnosis.after),
        part_(denied_ && missing_.call.body == target ? sides.claim->part : ""),
        gap_(gap_to(missing_.ray, missing_.world, target, part_)),
        culprit_(culprit()),
        name_(sides.label(culprit_)),
        tested_(diagnosis.before.world.find(culprit_)),
        drawn_(diagnosis.after.world.find(culprit_)) {}

  std::string text() const {
    switch (diagnosis_.cause) {
      case Cause::server_query: return query();
      case Cause::clamped: return cut("the maximum rewind is", sides_.policy.max_rewind_ms);
      case Cause::history_gap: return cut("the server's history holds only", sides_.policy.history_ms);
      case Cause::rewind_time: return rewind_time();
      case Cause::lifecycle: return also_late() + lifecycle() + so();
      case Cause::not_rewound: return also_late() + not_rewound() + so();
      case Cause::shape: return also_late() + shape() + so();
      case Cause::client_path: return also_late() + client_path() + so();
      case Cause::ray: return also_late() + ray();
      default: return unexplained();
    }
  }

 private:
  /// The body whose change mattered: the target, unless the ray reaches it both times and another is in
  /// front.
  BodyId culprit() const {
    if (!denied_ && hitting_.call.body && hitting_.call.body != target_) return *hitting_.call.body;
    return gap_ == 0.0 && missing_.call.body ? *missing_.call.body : target_;
  }

  std::string size(double length) const { return length_text(length, sides_.past.header()); }
  bool both_placed() const {
    return tested_ != nullptr && drawn_ != nullptr && is_finite(tested_->pose) && is_finite(drawn_->pose);
  }
  double shift() const { return length(widen(tested_->pose.position) - widen(drawn_->pose.position)); }
  double turn() const { return std::abs(shorter_arc(tested_->pose.angle, drawn_->pose.angle)); }
  bool mostly_turned() const { return turn() * tested_->reach > 4 * shift(); }
  static std::string degrees(double angle) {
    return fmt::format("{:.{}g}°", angle * 180 / std::numbers::pi, angle > 1 ? 3 : 2);
  }
  std::string apart() const { return mostly_turned() ? degrees(turn()) : size(shift()); }
  /// Follows a name, which may itself end in a number.
  std::string placed() const { return (mostly_turned() ? "at an angle " : "at a spot ") + apart(); }

  /// The end of a sentence about the culprit: what that did to the shot.
  std::string so() const {
    const std::string target = sides_.label(target_);
    if (culprit_ != target_) {
      if (denied_ || hitting_.call.body != target_) return ", so on the server it was in the way.";
      return fmt::format(", so on the server it did not shield {}.", target);
    }
    if (!gap_) return ".";
    if (*gap_ == 0) return denied_ ? fmt::format(", so the ray met its {} first.", missing_.call.part) : ".";
    if (denied_)
      return fmt::format(", so the ray missed {}by {}.", part_.empty() ? "" : "the " + part_ + " ",
                         size(*gap_));
    return fmt::format(", so the server hit it with a ray that would have missed by {}.", size(*gap_));
  }

  std::string also_late() const {
    const double off_ms = sides_.rewind.used_ms - sides_.client_ms;
    if (std::abs(off_ms) < 1) return "";
    return fmt::format("The server rewound {} too {}, but would disagree even at the right time. ",
                       duration_text(off_ms), off_ms > 0 ? "little" : "far");
  }

  /// What happened to the culprit between the two times.
  std::string meanwhile() const {
    const bool late = diagnosis_.before.time_ms > diagnosis_.after.time_ms;
    if (tested_ == nullptr || drawn_ == nullptr)
      return fmt::format("In that time {} {}", name_,
                         (tested_ == nullptr) == late ? "despawned" : "spawned") +
             so();
    if (!both_placed()) return fmt::format("In that time the pose of {} was not finite", name_) + so();
    const auto then = sides_.past.around(std::max(diagnosis_.before.time_ms, diagnosis_.after.time_ms)).from;
    const LayoutBody* body = then->layout->find(culprit_);
    const Tick earlier = sides_.past.tick_at(std::min(diagnosis_.before.time_ms, diagnosis_.after.time_ms));
    std::string change = (mostly_turned() ? "turned " : "moved ") + apart();
    if (body != nullptr && body->jumped > earlier)
      change = fmt::format("{} {} away", body->born > earlier ? "respawned" : "teleported", size(shift()));
    if (!sides_.past.same_hitboxes(tested_->def->shapes, drawn_->def->shapes))
      change =
          (sides_.past.same_place(*tested_, drawn_->pose) ? "" : change + " and ") + "changed its hitboxes";
    return fmt::format("In that time {} {}", name_, change) + so();
  }

  std::string query() const {
    const std::optional<Hit> nearest = cast(diagnosis_.after.ray, sides_.server.targets());
    const Call& reported = sides_.decision;
    const std::string lead = "The server's ray query is at fault: on its own poses and shapes the ray";
    const std::string first =
        nearest
            ? fmt::format("meets {} at {}", call_text(sides_, diagnosis_.after.call), size(nearest->distance))
            : "";
    if (nearest && nearest->body != reported.body && sides_.past.present().def_of(nearest->body) == nullptr) {
      return fmt::format(
          "At the time that the server rewound to, the ray {}. But {} had gone when the shot arrived, so the "
          "server may have left it out.",
          first, sides_.label(nearest->body));
    }
    if (!reported.body || (nearest && nearest->body == reported.body))
      return fmt::format("{} {}.", lead, first);
    const std::string name = sides_.label(*reported.body);
    if (nearest && sides_.impact) {
      return fmt::format("{} {}, {} before {}.", lead, first,
                         size(std::max(0.0, sides_.impact->distance - nearest->distance)), name);
    }
    const std::optional<double> gap = gap_to(diagnosis_.after.ray, sides_.server, *reported.body);
    const std::string miss =
        gap ? fmt::format("misses {} by {}", name, size(*gap))
            : fmt::format(
                  "cannot hit {}, which is {}", name,
                  sides_.server.find(*reported.body) != nullptr ? "left out of the test" : "not there");
    return fmt::format("{} {}{}.", lead, nearest ? first + " and " : "", miss);
  }

  std::string cut(const char* limit, double limit_ms) const {
    return fmt::format("The shot needed a rewind of {}, but {} {}, so it fell {} short. {}",
                       duration_text(sides_.past.now_ms() - sides_.rewind.requested_ms), limit,
                       duration_text(limit_ms),
                       duration_text(sides_.rewind.used_ms - sides_.rewind.requested_ms), meanwhile());
  }

  std::string rewind_time() const {
    const Shot& shot = sides_.shot;
    const double off_ms = sides_.rewind.used_ms - sides_.client_ms;
    const auto is = [&](double error_ms, double ms) { return ms > 2 && std::abs(error_ms - ms) < 0.5; };
    std::string hint;
    if (is(off_ms, sides_.past.now_ms() - sides_.client_ms)) {
      hint = ": it did not rewind at all";
    } else if (is(std::abs(off_ms), sides_.past.header().tick_ms())) {
      hint = ", which is one tick";
    } else if (is(off_ms, shot.rtt_ms / 2)) {
      hint = ", which is half the round trip";
    } else if (sides_.policy.time == TimeSource::view &&
               std::abs(sides_.client_ms - full_rtt_ms(shot, sides_.past.now_ms())) >
                   sides_.policy.tolerance_ms) {
      hint = ": the claimed view time was outside its tolerance";
    }
    // A clamp that was taken away first leaves only the rest of the error to this step.
    const double rest_ms = diagnosis_.before.time_ms - diagnosis_.after.time_ms;
    if (diagnosis_.before.time_ms != sides_.rewind.used_ms) {
      return fmt::format("Even unclamped, the server would have rewound {} too {}. {}",
                         duration_text(rest_ms), rest_ms > 0 ? "little" : "far", meanwhile());
    }
    return fmt::format("The server rewound {} too {}{}. {}", duration_text(off_ms),
                       off_ms > 0 ? "little" : "far", hint, meanwhile());
  }

  /// A clause on how long the culprit had been gone at that time, or nothing if it had yet to spawn.
  std::string since_despawn(double time_ms) const {
    const Past& past = sides_.past;
    const auto last = past.last_with(culprit_, past.tick_at(time_ms));
    if (!last) return "";
    return fmt::format(", {} after it had despawned",
                       duration_text(time_ms - past.recording().time_ms(last->tick + 1)));
  }

  std::string lifecycle() const {
    const auto found = diagnosis_.crossings.find(culprit_);
    const Crossing crossing = found != diagnosis_.crossings.end() ? found->second : Crossing::none;
    const std::string off =
        both_placed() ? fmt::format(", which put it {} from where it was", size(shift())) : "";
    switch (crossing) {
      case Crossing::not_alive:
        return fmt::format("The server tested {} at a time when it did not exist{}", name_,
                           since_despawn(sides_.rewind.used_ms));
      case Crossing::blend:
        return fmt::format("The server blended {} across a respawn or teleport{}", name_, off);
      case Crossing::dropped:
        return fmt::format("The server's history had lost {} over a spawn, death or teleport", name_);
      default:
        return fmt::format("The server tested {} at a pose from the other side of a respawn or teleport{}",
                           name_, off);
    }
  }

  std::string not_rewound() const {
    const BodyState* now = sides_.past.present().state_of(culprit_);
    if (tested_ == nullptr) return fmt::format("The server left out {}, which existed at that time", name_);
    if (drawn_ == nullptr)
      return fmt::format("The server did not rewind {}, which did not exist at that time", name_);
    if (!both_placed()) return fmt::format("The pose of {} was not finite on one side", name_);
    if (sides_.past.same_place(*tested_, drawn_->pose))
      return fmt::format("The server did not rewind {}: it tested its present hitboxes", name_);
    if (now != nullptr && sides_.past.same_place(*tested_, now->pose))
      return fmt::format("The server did not rewind {}: it tested its present pose, {} from where it was",
                         name_, apart());
    return fmt::format("The server tested {} {} from where the recording has it at that time", name_,
                       placed());
  }

  std::string extent(const Target& target) const {
    Bounds bounds;
    add_to_bounds(bounds, target.def->shapes, {});
    return bounds.empty() ? "none" : fmt::format("{} by {}", size(bounds.size().x), size(bounds.size().y));
  }

  std::string shape() const {
    std::string text = fmt::format("The two sides used different hitboxes for {}", name_);
    if (tested_ == nullptr || drawn_ == nullptr) return text;
    const BodyDef* now = sides_.past.present().def_of(culprit_);
    const BodyRef then = sides_.past.definition(culprit_, sides_.rewind.used_ms);
    if (now != nullptr && sides_.past.same_hitboxes(now->shapes, tested_->def->shapes) &&
        !sides_.past.same_hitboxes(now->shapes, then->shapes))
      text = fmt::format("The server rewound {} but kept its present hitboxes", name_);
    if (extent(*tested_) == extent(*drawn_)) return text;
    return fmt::format("{} ({}, where the shooter saw {})", text, extent(*tested_), extent(*drawn_));
  }

  std::string client_path() const {
    if (tested_ == nullptr)
      return fmt::format("The shooter's client drew {} when the server did not have it{}", name_,
                         since_despawn(sides_.client_ms));
    if (!both_placed()) return fmt::format("The shooter's client was not drawing {}", name_);
    return fmt::format("The shooter's client drew {} {} from where the server had it at that moment", name_,
                       placed());
  }

  std::string ray() const {
    const Ray& server = diagnosis_.before.ray;
    const Ray& client = diagnosis_.after.ray;
    const double moved = length(server.origin - client.origin);
    const double turned = std::abs(
        std::atan2(cross(server.direction, client.direction), dot(server.direction, client.direction)));
    std::string how = moved > 0 ? fmt::format("started {} from the shooter's", size(moved)) : "";
    if (turned > 1e-6 || how.empty())
      how += fmt::format("{}pointed {} off{}", how.empty() ? "" : " and ", degrees(turned),
                         how.empty() ? " the shooter's" : "");
    if (culprit_ == target_)
      return "The server's ray " + how +
             (denied_ || !gap_ ? so() : fmt::format(", and the shooter's own missed by {}.", size(*gap_)));
    return fmt::format("The server's ray {}, so it {} {}.", how,
                       diagnosis_.before.call.body == culprit_ ? "ran into" : "got past", name_);
  }

  std::string unexplained() const {
    const Attempt& last = diagnosis_.after;
    if (const Target* target = part_.empty() ? nullptr : last.world.find(target_)) {
      const std::vector<Shape>& shapes = target->def->shapes;
      if (std::ranges::find(shapes, part_, &Shape::part) == shapes.end())
        return fmt::format(R"(No shape of {} has the part "{}"; check how each side spells it.)",
                           sides_.label(target_), part_);
    }
    const std::optional<double> gap = gap_to(last.ray, last.world, target_, part_);
    const std::string result =
        denied_ && gap > 0.0 ? fmt::format("misses {} by {}", call_text(sides_, {target_, part_}), size(*gap))
                             : "hits " + call_text(sides_, last.call);
    return fmt::format(
        "Nothing recorded explains it: with the shooter's own time, poses, hitboxes and aim, the ray {}.{}",
        result,
        sides_.shot.client->poses.empty() ? " Logging the poses that the client drew may show why." : "");
  }

  const Sides& sides_;
  const Diagnosis& diagnosis_;
  bool denied_;
  BodyId target_;
  const Attempt& hitting_;  ///< The one of the two in which the disputed hit happens.
  const Attempt& missing_;
  std::string part_;  ///< The part claimed, if the dispute is only over that.
  std::optional<double> gap_;
  BodyId culprit_;
  std::string name_;
  const Target* tested_;  ///< The culprit before the step, and after it. Either may be null.
  const Target* drawn_;
};

}  // namespace

std::string cause_text(const Sides& sides, const Diagnosis& diagnosis, Outcome outcome, BodyId target) {
  return Teller(sides, diagnosis, outcome, target).text();
}

}  // namespace tickscope
