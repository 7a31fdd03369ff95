#include "engine/analysis/shots/review/faults.h"

#include <fmt/core.h>

#include "engine/analysis/shots/inference/theory.h"

namespace tickscope {
namespace {

/// What the disputes of one fault have in common.
struct FaultKey {
  Cause cause = Cause::unexplained;
  Symptom::Form form = Symptom::Form::other;
  std::string
      detail;  ///< The weapon of a time rule, the reason for a refusal, the field to log, or a hypothesis.
  auto operator<=>(const FaultKey&) const = default;
};

/// Whether the hypothesis could make a dispute that looks like this one.
bool could_make(const Hypothesis& hypothesis, const Verdict& verdict) {
  using Kind = Hypothesis::Kind;
  const Symptom::Form form = verdict.symptom.form;
  if (hypothesis.cause() != verdict.cause) return false;
  switch (hypothesis.kind) {
    case Kind::gone_left_out: return form == Symptom::Form::gone;
    case Kind::old_life: return form != Symptom::Form::gone;
    case Kind::as_point: return verdict.attack.projectile && form == Symptom::Form::dropped_hit;
    case Kind::passes_walls: return form == Symptom::Form::through_wall;
    case Kind::by_centre:
    case Kind::area_query: return verdict.attack.is_ray() && form != Symptom::Form::server_ranks;
    default: return true;
  }
}

const Inference* inference_for(const Verdict& verdict) {
  if (!verdict.theory) return nullptr;
  const auto found = std::ranges::find_if(verdict.theory->inferences, [&](const Inference& inference) {
    return inference.is_firm() && could_make(inference.hypothesis, verdict);
  });
  return found != verdict.theory->inferences.end() ? &*found : nullptr;
}

FaultKey key_of(const Verdict& verdict, const std::vector<TimeRule>& rules) {
  FaultKey key{verdict.cause, verdict.symptom.form};
  if (verdict.cause == Cause::refused || verdict.cause == Cause::unexplained)
    key.detail = verdict.symptom.subject;
  if (verdict.cause == Cause::rewind_time &&
      std::ranges::count(rules, verdict.attack.weapon, &TimeRule::weapon) > 0)
    key.detail = verdict.attack.weapon;
  if (verdict.cause != Cause::server_query) return key;
  // One rule of the query gives them all, whatever each looks like alone.
  if (const Inference* inference = inference_for(verdict))
    return {key.cause, {}, name_of(inference->hypothesis.kind)};
  // A whole match would have borne a sorting by origin out.
  if (key.form == Symptom::Form::nearer_origin && verdict.theory &&
      verdict.theory->results >= Theory::fewest_results)
    key.form = Symptom::Form::dropped_hit;
  return key;
}

class FaultTeller {
 public:
  FaultTeller(const FaultKey& key, const VerdictList& disputes, const VerdictList& all, const Header& header)
      : key_(key),
        disputes_(disputes),
        all_(all),
        header_(header),
        inference_(inference_for(*disputes.front())) {}

  MatchFault tell(const std::vector<TimeRule>& rules) const {
    MatchFault fault = story(rules);
    fault.cause = key_.cause;
    fault.disputes = disputes_.size();
    if (inference_ != nullptr) {
      fault.inferred = true;
      fault.evidence += support();
      if (!inference_->rivals.empty()) {
        fault.evidence += fmt::format(" A server that {} fits as well: log {} to tell.",
                                      inference_->rivals.front().claim(header_),
                                      inference_->hypothesis.field(logs_time(disputes_)));
      }
    }
    if (key_.cause != Cause::unexplained) fault.agreement_after = agreement_after();
    return fault;
  }

 private:
  using Form = Symptom::Form;

  static MatchFault told(std::string what, std::string evidence, std::string change) {
    return {.what = std::move(what), .evidence = std::move(evidence), .change = std::move(change)};
  }

  MatchFault story(const std::vector<TimeRule>& rules) const {
    switch (key_.cause) {
      case Cause::never_arrived: return never_arrived();
      case Cause::refused:
        return told(fmt::format("The server refuses attacks that the client lets hit: {}.", key_.detail),
                    fmt::format("{} that hit on the shooter's screen {} refused for that reason.",
                                counted(disputes_.size(), "attack"), disputes_.size() == 1 ? "was" : "were"),
                    "Make the client apply the same rule before it shows a hit, or allow for latency in the "
                    "server's check.");
      case Cause::stepped_over:
        if (key_.form == Form::through_wall) {
          return told("The server's projectiles go through walls.",
                      in_each("the path crosses a wall that no step touches"),
                      "Test static bodies too, and sweep each step from the last position to the new one.");
        }
        return told(
            "The server's projectiles go through their targets between steps.",
            in_each(fmt::format("the path crosses a body that no step touches, and a step is typically {}",
                                typical_size())),
            "Sweep each step from the last position to the new one, instead of testing only the new one.");
      case Cause::server_query: return query();
      case Cause::clamped:
      case Cause::history_gap: return limit();
      case Cause::rewind_time: return time(rules);
      case Cause::lifecycle: return lifecycle();
      case Cause::not_rewound: return not_rewound();
      case Cause::shape: return shape();
      case Cause::client_path:
        return told(
            "The clients draw bodies where the server never had them. That is no fault of the rewind.",
            in_each(fmt::format("only the client's own poses give its result, and they are typically {} off",
                                typical_size())),
            "Send snapshots more often, or lengthen the interpolation delay so that the client need not "
            "extrapolate.");
      case Cause::ray: return aim();
      default:
        return told(
            "The logs do not tell why these shots are disputed.",
            in_each("nothing that is recorded decides it"),
            key_.detail.empty()
                ? "Compare the two sides of one in the window, and look for a rule that only one applies."
                : fmt::format("Log {}.", key_.detail));
    }
  }

  std::string in_each(const std::string& clause) const {
    return fmt::format("In {} {}.", disputes_.size() == 1 ? "this dispute" : "each of these disputes",
                       clause);
  }

  static double median_of(const VerdictList& verdicts, const std::function<double(const Verdict&)>& measure) {
    std::vector<double> values;
    for (const Verdict* verdict : verdicts) {
      if (const double value = measure(*verdict); std::isfinite(value)) values.push_back(value);
    }
    if (values.empty()) return 0;
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
  }
  double median_size() const {
    return median_of(disputes_, [](const Verdict& v) { return v.symptom.size; });
  }
  std::string typical_size() const { return length_text(median_size(), header_); }
  bool mostly(const std::function<bool(const Verdict&)>& holds) const {
    return std::ranges::count_if(disputes_, [&](const Verdict* v) { return holds(*v); }) * 10 >=
           std::ssize(disputes_) * 9;
  }

  /// Such as "the shooter's teammates", or "some bodies".
  std::string culprits() const {
    if (disputes_.size() > 1 &&
        mostly([](const Verdict& v) { return v.symptom.kin == Symptom::Kin::teammate; }))
      return "the shooter's teammates";
    const std::string& name = disputes_[disputes_.size() / 2]->symptom.subject;
    const bool one = mostly([&](const Verdict& v) { return v.symptom.subject == name; });
    if (mostly([](const Verdict& v) { return v.symptom.kin == Symptom::Kin::kinematic; }))
      return fmt::format("kinematic bodies, such as {}", name);
    return one ? name : fmt::format("some bodies, such as {}", name);
  }

  std::string support() const {
    const Hypothesis& hypothesis = inference_->hypothesis;
    if (hypothesis.kind == Hypothesis::Kind::posed_time)
      return fmt::format(" Its time is inferred from the poses that it logged, on {}.",
                         counted(inference_->explained, "shot"));
    return fmt::format(" This is inferred: it gives {} that the logs alone do not, and contradicts {}.",
                       counted(inference_->explained, "result"),
                       inference_->contradicted == 0 ? "none" : std::to_string(inference_->contradicted));
  }

  /// A change of time is tried on every shot, since it can also make disputes. Others only end their own.
  double agreement_after() const {
    std::size_t agreed = key_.cause == Cause::rewind_time ? 0 : disputes_.size();
    for (const Verdict* verdict : all_) {
      const bool moves = key_.cause == Cause::rewind_time && verdict->agrees_at_view &&
                         (verdict->cause == Cause::rewind_time || !verdict->disputed()) &&
                         (key_.detail.empty() || verdict->attack.weapon == key_.detail);
      // Where the shooter's time is only a guess, a shot that agrees says nothing against it.
      const bool agrees = !moves ? !verdict->disputed()
                                 : verdict->disputed() || !verdict->view_ms || *verdict->agrees_at_view;
      agreed += agrees ? 1 : 0;
    }
    return static_cast<double>(agreed) / static_cast<double>(all_.size());
  }

  MatchFault never_arrived() const {
    const std::string evidence =
        in_each("the client logged a fire that hit, and the server has no such shot");
    if (key_.form == Form::pellet_missing) {
      return told("The server fires fewer pellets than the client.",
                  in_each("it has other pellets of the same attack, and not this one"),
                  "Check the number of pellets on both sides, and that the server logs each.");
    }
    if (key_.form == Form::shooter_left)
      return told("A player left before its last attack reached the server.", evidence,
                  "Nothing: that is no fault.");
    return told(
        "Attacks get lost on the way to the server.", evidence,
        "Send attacks reliably, or repeat each in every packet until the server has acknowledged it.");
  }

  MatchFault query() const {
    const auto inferred = [&](Hypothesis::Kind kind) {
      return inference_ != nullptr && inference_->hypothesis.kind == kind;
    };
    if (inferred(Hypothesis::Kind::area_query)) {
      return told("The server " + inference_->hypothesis.claim(header_) + ".",
                  in_each("its own ray meets a body whose origin lies outside that box"),
                  "Grow the area query by the size of the largest hitbox, or query the bodies' bounds and "
                  "not their origins.");
    }
    if (inferred(Hypothesis::Kind::as_point)) {
      return told("The server " + inference_->hypothesis.claim(header_) + ".",
                  in_each("the projectile's edge touches the target, and its centre does not"),
                  "Sweep the projectile's whole shape, as the client does.");
    }
    switch (inferred(Hypothesis::Kind::by_centre)      ? Form::nearer_origin
            : inferred(Hypothesis::Kind::passes_walls) ? Form::through_wall
                                                       : key_.form) {
      case Form::nearer_origin:
        return told("The server sorts hits by the bodies' origins, not by where the ray meets them.",
                    in_each("it took a body that its ray meets later, and whose origin is nearer"),
                    "Take the hit with the least distance along the ray.");
      case Form::through_wall:
        return told("The server's attacks go through walls.",
                    in_each("it hit a body behind a static one that stopped the shooter's"),
                    "Test static bodies too, and stop at the first.");
      case Form::dropped_hit:
        return told(
            mostly([](const Verdict& v) { return v.attack.is_ray(); })
                ? "The server drops real hits before the ray test, or in it."
                : "The server drops real hits.",
            in_each("it did not report a body that its own attack meets, on its own poses"),
            "Check what chooses the bodies to test: an area query, a filter or a limit on their number.");
      case Form::server_ranks: return ranking("server", "client");
      case Form::phantom_hit:
        return told(
            "The server reports hits that its own attack does not make.",
            in_each("the body that it reported is missed or hidden, on its own poses"),
            "Check that it tests the hitboxes that it logs, and stops at the first thing in the way.");
      default:
        return told("The server names another part than the one that its ray meets.",
                    in_each("that is so on its own poses"), "Check how it maps a hit shape to its part.");
    }
  }

  MatchFault ranking(const char* ranker, const char* other) const {
    const std::string& part = disputes_.front()->symptom.subject;
    return told(
        fmt::format("The {} ranks the {} above the hitboxes around it, and the {} does not always.", ranker,
                    part, other),
        in_each("the ray passes through both parts"),
        fmt::format("Rank parts alike on both sides, and say so in the header's policy: \"parts\": [\"{}\"].",
                    part));
  }

  MatchFault limit() const {
    const auto needed = [](const Verdict* v) { return v->now_ms - v->rewind.requested_ms; };
    const double most_ms = std::ceil(needed(std::ranges::max(disputes_, {}, needed)) / 10) * 10;
    const std::string given =
        duration_text(median_of(disputes_, [](const Verdict& v) { return v.now_ms - v.rewind.used_ms; }));
    const bool history = key_.cause == Cause::history_gap;
    return told(history
                    ? fmt::format("The server's history of {} is too short for some shooters.", given)
                    : fmt::format("The server's maximum rewind of {} is too short for some shooters.", given),
                in_each(fmt::format("the shooter's view was older than that, by up to {} in all",
                                    duration_text(most_ms))),
                history ? fmt::format("Keep {} of history.", duration_text(most_ms))
                        : fmt::format("Raise it to {}, if you can accept more hits behind cover.",
                                      duration_text(most_ms)));
  }

  MatchFault time(const std::vector<TimeRule>& rules) const {
    const std::string ended =
        in_each(fmt::format("the shooter's time ends it, and the server's was typically {} off",
                            duration_text(median_of(disputes_, [](const Verdict& v) {
                              return std::abs(v.rewind.used_ms - v.client_ms);
                            }))));
    // A rule drawn from inferred times would only repeat one guess among several.
    if (inference_ != nullptr && !inference_->rivals.empty()) {
      const bool late =
          median_of(disputes_, [](const Verdict& v) { return v.rewind.used_ms - v.client_ms; }) > 0;
      return told(
          fmt::format("The server rewinds too {}.", late ? "little" : "far"),
          fmt::format("{} The best fit is a server that {}.", ended, inference_->hypothesis.claim(header_)),
          "Have the client send the time that it drew, and rewind to that.");
    }
    const auto rule = std::ranges::find(rules, key_.detail, &TimeRule::weapon);
    if (rule != rules.end())
      return told(sentence_of(*rule),
                  fmt::format("That fits its time on {} of {}. {}", rule->fitting,
                              counted(rule->shots, "shot"), ended),
                  rule->change);
    const char* change = "Have the client send the time that it drew, and rewind to that.";
    if (inference_ != nullptr && inference_->hypothesis.is_about_time())
      return told("The server " + inference_->hypothesis.claim(header_) + ".", ended, change);
    if (mostly([](const Verdict& v) { return v.tests_the_present; }))
      return told("The server tests the present, while the shooters see the past.", ended, change);
    return told("The server rewinds to another moment than the shooter drew.", ended, change);
  }

  MatchFault lifecycle() const {
    if (key_.form == Form::gone) {
      return told("The server leaves out bodies that have gone by the time that a shot arrives.",
                  in_each("the shooter hit a body that has despawned since"),
                  "Nothing, if the dead should take no hits. Otherwise keep a body in the history after it "
                  "despawns.");
    }
    if (key_.form == Form::old_life) {
      return told("The server keeps a body's history across a respawn or teleport.",
                  in_each("it tested a pose from the other side of the jump, or a blend across it"),
                  "Clear a body's history when it respawns or teleports, and never blend across the jump.");
    }
    return told("The server's history loses bodies that have just spawned or jumped.",
                in_each("it lacked a body that existed at its time"),
                "Keep each life of a body in the history, from its first frame.");
  }

  MatchFault not_rewound() const {
    if (inference_ != nullptr && inference_->hypothesis.kind == Hypothesis::Kind::present_angles) {
      return told("The server " + inference_->hypothesis.claim(header_) + ".",
                  in_each("the target had turned since the shooter's time"),
                  "Keep each body's angle in the history with its position.");
    }
    if (key_.form == Form::present_pose) {
      return told(
          fmt::format("The server does not rewind {}.", culprits()),
          in_each(fmt::format("it tested the present pose, typically {} from the one at the shooter's time",
                              typical_size())),
          "Rewind everything that moves and can take or stop a shot.");
    }
    return told(
        fmt::format("The server's history does not match its own frames for {}.", culprits()),
        in_each("it tested a pose that the recording does not give for that moment, or left the body out"),
        "Put into the history the same poses that go into the snapshots, at the same point of the tick.");
  }

  MatchFault shape() const {
    if (key_.form == Form::client_ranks) return ranking("client", "server");
    if (key_.form == Form::server_ranks) return ranking("server", "client");
    if (inference_ != nullptr && inference_->hypothesis.kind == Hypothesis::Kind::scaled_shapes) {
      return told("The server " + inference_->hypothesis.claim(header_) + ".",
                  in_each("the hitboxes as they are logged give the shooter's result"),
                  "Build both sides' hitboxes from the same data.");
    }
    if (key_.form == Form::present_shapes) {
      return told("The server rewinds poses but keeps the present hitboxes.",
                  in_each("the target had changed its hitboxes since the shooter's time, as in a crouch"),
                  "Keep each body's hitboxes in the history with its pose.");
    }
    return told("The clients and the server use different hitboxes.",
                in_each("the client's hitboxes give its result"),
                "Build both sides' hitboxes from the same data, and change them at the same tick.");
  }

  MatchFault origin() const {
    const Vec2d offset{median_of(all_, [](const Verdict& v) { return v.origin_offset.x; }),
                       median_of(all_, [](const Verdict& v) { return v.origin_offset.y; })};
    const auto alike = static_cast<std::size_t>(std::ranges::count_if(
        all_, [&](const Verdict* v) { return length(v->origin_offset - offset) < length(offset) / 4; }));
    if (alike * 2 <= all_.size() || alike < 3) {
      return told(
          "The server fires from another place than the client.",
          in_each(fmt::format("the client's origin gives its result, and the two are typically {} apart",
                              typical_size())),
          "Have the client send its origin, and use that if it is near the shooter.");
    }
    const char* side = std::abs(offset.x) > std::abs(offset.y) ? (offset.x > 0 ? "ahead of" : "behind")
                       : (offset.y > 0) != header_.y_down      ? "to the left of"
                                                               : "to the right of";
    return told(fmt::format("The server fires from {} {} the client's muzzle.",
                            length_text(length(offset), header_), side),
                fmt::format("The offset is the same, and to the same side, on {} of {}.", alike,
                            counted(all_.size(), "shot")),
                "Work out the muzzle in the same way on both sides, or have the client send its origin.");
  }

  MatchFault aim() const {
    const std::string evidence = in_each("the client's own attack gives its result");
    switch (key_.form) {
      case Form::origin: return origin();
      case Form::direction:
        if (mostly([](const Verdict& v) { return v.attack.pellet.has_value(); })) {
          return told("The server spreads the pellets differently from the client.",
                      in_each(fmt::format(
                          "the client's own pellet gives its result, and the two are typically {} apart",
                          degrees_text(median_size()))),
                      "Seed the spread from something that both sides share, such as the attack's key.");
        }
        return told(
            "The server aims in another direction than the client.", evidence,
            "Send the aim with the attack, without rounding, and seed any spread alike on both sides.");
      case Form::speed:
        return told(
            "The server's projectiles fly at another speed than the client's.", evidence,
            "Give both the same speed and step, and add the shooter's velocity on both sides or on neither.");
      case Form::size:
        return told("The server's attack has another range, size or lifetime than the client's.", evidence,
                    "Take the weapon's numbers from the same data on both sides.");
      case Form::filter:
        return told("The two sides let attacks pass through different bodies.", evidence,
                    "Use the same filter on both sides.");
      default:
        return told("The server's projectiles take another path than the client's.", evidence,
                    "Move projectiles with the same code and the same step on both sides.");
    }
  }

  const FaultKey& key_;
  const VerdictList& disputes_;
  const VerdictList& all_;
  const Header& header_;
  const Inference* inference_;
};

}  // namespace

std::vector<MatchFault> faults_of(const VerdictList& verdicts, const std::vector<TimeRule>& rules,
                                  const Header& header) {
  // A game may give every refusal a reason of its own.
  constexpr std::size_t most_faults = 12;
  std::map<FaultKey, VerdictList> groups;
  std::size_t disputes = 0;
  for (const Verdict* verdict : verdicts) {
    if (!verdict->disputed()) continue;
    groups[key_of(*verdict, rules)].push_back(verdict);
    ++disputes;
  }
  std::vector<std::pair<FaultKey, VerdictList>> ranked(groups.begin(), groups.end());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& group) { return group.second.size(); });
  ranked.resize(std::min(ranked.size(), most_faults));
  std::vector<MatchFault> faults;
  for (const auto& [key, group] : ranked) {
    faults.push_back(FaultTeller(key, group, verdicts, header).tell(rules));
    faults.back().share = static_cast<double>(group.size()) / static_cast<double>(disputes);
  }
  return faults;
}

bool logs_time(const VerdictList& verdicts) {
  return std::ranges::none_of(
      verdicts, [](const Verdict* verdict) { return std::ranges::count(verdict->inferred, "used_ms") > 0; });
}

std::string sentence_of(const TimeRule& rule) {
  return rule.weapon.empty() ? fmt::format("The server {}.", rule.what)
                             : fmt::format("For {}, the server {}.", rule.weapon, rule.what);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace tickscope
