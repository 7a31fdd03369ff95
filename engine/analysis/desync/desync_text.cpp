#include "engine/analysis/desync/desync_text.h"

#include <fmt/core.h>

#include "engine/analysis/desync/desync_words.h"

namespace tickscope {
namespace {

namespace dw = desync_words;

/// Where to start quoting the inputs, so that long ones are not cut short before they differ.
std::size_t start_of_difference(const InputMismatch& mismatch) {
  std::optional<std::string_view> shared;
  for (const std::optional<PlayerInput>& input : mismatch.inputs) {
    if (!input) continue;
    const std::string_view own = input->actions;
    const auto end = std::ranges::mismatch(own, shared.value_or(own)).in1;
    shared = std::string_view(own.begin(), end);
  }
  constexpr std::size_t longest_shared = 60;
  if (shared->size() <= longest_shared) return 0;
  const std::size_t comma = shared->find(',', shared->size() - longest_shared);
  return comma != std::string_view::npos ? comma + 1 : 0;
}

class DesyncText {
 public:
  explicit DesyncText(const DesyncReport& report) : report_(&report), desync_(&*report.desync) {}

  std::string text() {
    say_what_differs();
    switch (desync_->cause) {
      case DesyncCause::initial_state: say_initial_state(); break;
      case DesyncCause::inputs: say_inputs(); break;
      case DesyncCause::not_restored: say_not_restored(); break;
      case DesyncCause::hidden: say_hidden(); break;
      case DesyncCause::order: say_order(); break;
      case DesyncCause::precision: say_precision(); break;
      case DesyncCause::rules: say_rules(); break;
      case DesyncCause::unexplained: say_unexplained(); break;
    }
    if (desync_->cause > DesyncCause::not_restored && desync_->cause != DesyncCause::unexplained)
      say_what_else();
    say_doubts();
    return text_;
  }

 private:
  template <class... Args>
  void say(fmt::format_string<Args...> sentence, Args&&... args) {
    text_.append(text_.empty() ? "" : " ").append(fmt::format(sentence, std::forward<Args>(args)...));
  }
  const std::string& name_of_peer(std::size_t peer) const { return report_->peers[peer].name; }

  std::string values_of(const PeerDifference& difference) const {
    std::vector<std::optional<std::string>> texts;
    texts.reserve(difference.values.size());
    for (const std::optional<FieldValue>& value : difference.values)
      texts.push_back(value ? std::optional(dw::value(difference, *value)) : std::nullopt);
    return dw::subject(difference) + " is " + dw::by_peer(*report_, texts);
  }

  void say_what_differs() {
    const std::vector<PeerDifference>& all = desync_->differences;
    if (all.empty()) {
      PeerDifference hashes{{.part = StateName::Part::hash}};
      hashes.values.assign(desync_->hashes.begin(), desync_->hashes.end());
      say("At tick {} {}.", desync_->tick, values_of(hashes));
    } else {
      say("At tick {} {}.", desync_->tick, values_of(all[0]));
    }
    // A game may log its position as fields too.
    if (all.size() == 2 && dw::subject(all[1]) != dw::subject(all[0])) say("Also, {}.", values_of(all[1]));
    if (all.size() > 2) say("{} more values differ.", all.size() - 1);
    if (const auto& odd = desync_->odd_ones; !odd.empty())
      say("The odd {} {}.", odd.size() == 1 ? "one out is" : "ones out are", dw::peers(*report_, odd));
  }

  void say_initial_state() {
    const auto began_earlier = [&](const ComparedPeer& peer) { return peer.ticks.first < desync_->tick; };
    if (std::ranges::any_of(report_->peers, began_earlier)) {
      say("This is the first frame of {}, so look at the state that a peer is sent when it joins. If only "
          "the "
          "log starts here, the peers may have parted earlier.",
          dw::peers(*report_, desync_->starting));
    } else {
      say("This is the first frame, so the peers did not start alike. Look at the seed, the level, the "
          "settings "
          "and the order in which bodies are made.");
      if (desync_->tick > Tick{})
        say("If the game began before these logs do, the peers may have parted then.");
    }
    if (desync_->differences.empty()) {
      say("No logged pose or field differs. Check that the peers hash the same state in the same way, and "
          "log "
          "that state as fields.");
    }
  }

  void say_inputs() {
    const InputEvidence& inputs = desync_->inputs;
    const InputMismatch& latest = *inputs.latest;
    say("The peers applied different final inputs. {}", input_mismatch_text(*report_, latest));
    if (inputs.ticks > 1) say("Inputs differ at {} ticks, from tick {} on.", inputs.ticks, inputs.first);
    const auto peer_where = [&](auto&& fits) {
      const auto found =
          std::ranges::find_if(latest.inputs, [&](const auto& own) { return own && fits(*own); });
      return found != latest.inputs.end() ? std::optional<std::size_t>(found - latest.inputs.begin())
                                          : std::nullopt;
    };
    // A guess that equals what a peer knew for sure was right.
    const auto is_wrong_guess = [&](const PlayerInput& guess) {
      return guess.predicted && !peer_where([&](const PlayerInput& known) {
               return !known.predicted && known.actions == guess.actions;
             });
    };
    if (const auto guessed = peer_where(is_wrong_guess); guessed && !inputs.without_guess) {
      say("The guess on {} was never put right. Look at why the real input caused no rollback: it was lost, "
          "it "
          "came too late, or what was sent equalled the guess and is not what its sender applied.",
          name_of_peer(*guessed));
      if (!report_->peers[*guessed].rollbacks.confirmed) {
        say("That log has no `confirm`, so its guesses count as final. If it ended before the real input "
            "came, "
            "this is no desync: log `confirm` to tell.");
      }
    } else if (const auto lacking = peer_where([](const PlayerInput& own) { return own.actions.empty(); })) {
      say("Look at whether that input reached {}, and for which tick. It may also have been applied there "
          "and not logged.",
          name_of_peer(*lacking));
    } else {
      say("Look at whether a peer applies its own input just as the others decode it, and at the same tick.");
    }
    if (latest.player.empty())
      say("These inputs name no `player`. If each peer logs only its own, add one, and run this again.");
    if (desync_->last_agreed > latest.tick) {
      say("The frames still agreed at tick {}, so the input acted through state that is not logged, or there "
          "is a second fault.",
          *desync_->last_agreed);
    }
    if (desync_->restore) say("There is also a fault in a rollback. {}", fault_text(*desync_->restore));
  }

  std::string fault_text(const RestoreFault& fault) const {
    const std::string subject = dw::subject(fault.name);
    const std::string before = dw::value(fault.name, fault.before);
    const std::string after = dw::value(fault.name, fault.after);
    if (fault.kind == RestoreFault::Kind::wrong_restore) {
      return fmt::format(
          "When {} went back from tick {} to {}, {} was restored as {}, but had been saved as {}.",
          name_of_peer(fault.peer), fault.rollback.from, fault.tick, subject, after, before);
    }
    return fmt::format(
        "From the same frame and inputs, {} got two results for tick {}: {} was {}, and after going back "
        "from "
        "tick {} to {} it was {}.",
        name_of_peer(fault.peer), fault.tick, subject, before, fault.rollback.from, fault.rollback.tick,
        after);
  }

  void say_not_restored() {
    const RestoreFault& fault = *desync_->restore;
    say("A rollback left something behind. {}", fault_text(fault));
    if (fault.kind == RestoreFault::Kind::two_results) {
      say("Look for state that feeds it and is not saved, such as a timer, a random generator or the physics "
          "engine's contact cache. A step that reads a clock or unseeded randomness would do the same. Log "
          "that "
          "state as fields, also straight after each `rollback`, to tell.");
    } else if (fault.name.part == StateName::Part::hash) {
      say("It is in state that is hashed but not logged. Log that state as fields, also straight after each "
          "`rollback`, to see which part.");
    } else {
      say("Look at how {} is saved and loaded.", dw::subject(fault.name));
    }
  }

  void say_hidden() {
    if (report_->compared.bodies + report_->compared.fields == 0) {
      say("The logs share no poses or fields, so they cannot show what differs.");
    } else {
      say("Every pose and field that the logs share agrees, so it lies in state that is not logged as "
          "either.");
    }
    if (desync_->last_hash_agreed != desync_->tick - 1) {
      desync_->last_hash_agreed
          ? say("The hashes last agreed at tick {}, so it began after that.", *desync_->last_hash_agreed)
          : say("No earlier hashes could be compared, so it may have been there from the start.");
    }
    say("Log all that goes into the hash as fields, such as velocities, timers and the random seed.");
    if (desync_->signed_zero) {
      say("A hash of the bits would also differ because {} is 0 on one peer and -0 on another.",
          dw::subject(*desync_->signed_zero));
    } else if (report_->compared.bodies > 0) {
      say("Poses are kept as 32-bit floats, so a smaller difference in one shows only if it is a field too.");
    }
  }

  void say_order() {
    say("The bodies hold each other's values, so the peers went through them in different orders. Look for a "
        "loop over a hash map, a set of pointers or a query's results, or a sort with ties, and go by id "
        "there.");
  }

  void say_precision() {
    say("{} within 2^-20 of its number, which is rounding. Look for sin, pow and other library functions, "
        "fused "
        "multiply-add, fast-math, or a sum taken in another order.",
        desync_->differences.size() == 1 ? "The difference is" : "Every difference is");
  }

  void say_rules() {
    const bool has_inputs = std::ranges::count(desync_->inputs.logs_any, true) > 1;
    say("No {} differs before it, so the step itself gave another result. Look for code that depends on the "
        "build, the machine or which player is local, or that reads a clock or unseeded randomness.",
        has_inputs ? "logged state or input" : "logged state");
    if (!desync_->last_hash_agreed) {
      say("State that is not logged could also have differed already: log a hash of all of it to tell.");
    } else if (desync_->last_hash_agreed < desync_->last_agreed) {
      say("State that is not logged could also have differed since the hashes agreed at tick {}: log a hash "
          "in every frame to tell.",
          *desync_->last_hash_agreed);
    }
  }

  void say_unexplained() {
    desync_->after_gap.empty()
        ? say("A gap in a log has left some of its fields unknown, so the logs do not show what differs.")
        : say("It first shows after a gap in the log of {}, so the logs do not show its cause.",
              dw::peers(*report_, desync_->after_gap));
    say("Record it again without the gap to tell.");
  }

  /// For the causes that are reached by ruling out the inputs and the rollbacks.
  void say_what_else() {
    if (desync_->velocity) say("Of the logged velocities, {}.", values_of(*desync_->velocity));
    std::vector<std::string> unlogged;
    std::vector<std::size_t> without_inputs;
    std::vector<std::size_t> with_gaps;
    for (std::size_t i = 0; i < report_->peers.size(); ++i) {
      const InputEvidence& inputs = desync_->inputs;
      const bool suspected = desync_->odd_ones.empty() || std::ranges::count(desync_->odd_ones, i) > 0;
      if (const auto& last = desync_->rollbacks[i]; suspected && last && !last->restore_logged)
        unlogged.push_back(fmt::format("{} to tick {}", name_of_peer(i), last->rollback.tick));
      if (report_->peers[i].ticks.contains(desync_->tick) &&
          (!inputs.logs_any[i] || !inputs.unlogged[i].empty() || !inputs.patchy[i].empty()))
        without_inputs.push_back(i);
      if (const auto& gaps = report_->peers[i].damaged; gaps && gaps->first <= desync_->tick)
        with_gaps.push_back(i);
    }
    if (!with_gaps.empty()) {
      say("An input or a rollback in the earlier gap in the log of {} could be the cause too, if it changed "
          "only "
          "state that is not logged.",
          dw::peers(*report_, with_gaps));
    }
    if (!without_inputs.empty()) {
      say("Not every player's input is logged on {}, so different inputs could be the cause too.",
          dw::peers(*report_, without_inputs));
    }
    if (!unlogged.empty()) {
      say("It follows a rollback ({}) whose restored state was not logged, so state that was not restored "
          "could "
          "be the cause too. Log a frame and the fields straight after each `rollback` to tell.",
          dw::list(unlogged));
    }
    if (const auto& other = desync_->other_restore) {
      const bool may_be_resync =
          other->kind == RestoreFault::Kind::wrong_restore && other->tick >= desync_->tick;
      say("A rollback at another tick has a fault of its own{}. {}",
          may_be_resync ? ", unless the game took another peer's state there" : "", fault_text(*other));
    }
  }

  void say_if_numbering_may_differ() {
    const auto [early, late] = std::ranges::minmax_element(
        report_->peers, {}, [](const ComparedPeer& peer) { return peer.ticks.first; });
    if (late->ticks.first - early->ticks.first != 1) return;
    say("The log of {} begins at tick {}, and that of {} at tick {}. If those are the same frame, give it "
        "the same number on both, and run this again.",
        early->name, early->ticks.first, late->name, late->ticks.first);
  }

  void say_doubts() {
    if (desync_->cause != DesyncCause::initial_state && desync_->last_agreed != desync_->tick - 1) {
      desync_->last_agreed
          ? say("The frames after tick {} could not be compared, so it may have begun in any of them.",
                *desync_->last_agreed)
          : say("No earlier frame could be compared, so it may have begun before.");
    }
    say_if_numbering_may_differ();
    if (!desync_->unchanged.empty() && desync_->unchanged.size() < report_->peers.size() &&
        desync_->cause != DesyncCause::inputs) {
      say("The log of {} shows no movement at this tick. If that frame was just left out, the peers part "
          "later, "
          "or not at all.",
          dw::peers(*report_, desync_->unchanged));
    }
    const bool hashed =
        std::ranges::any_of(desync_->hashes, [](const auto& hash) { return hash.has_value(); });
    if (hashed && !desync_->hashes_differ()) {
      say("The hashes agree here, so they do not cover this. If it is meant to be local to each peer, pass "
          "it "
          "over with --ignore.");
    }
  }

  const DesyncReport* report_;
  const Desync* desync_;
  std::string text_;
};

}  // namespace

std::string input_mismatch_text(const DesyncReport& report, const InputMismatch& mismatch) {
  const std::size_t from = start_of_difference(mismatch);
  std::vector<std::optional<std::string>> texts;
  for (const std::optional<PlayerInput>& input : mismatch.inputs) {
    std::optional<std::string>& text = texts.emplace_back();
    if (!input) continue;
    const bool known = std::ranges::any_of(mismatch.inputs, [&](const std::optional<PlayerInput>& other) {
      return other && !other->predicted && other->actions == input->actions;
    });
    text = input->actions.empty() ? "missing"
                                  : (from > 0 ? "..." : "") + dw::brief(input->actions.substr(from)) +
                                        (known ? "" : " (a guess)");
  }
  return fmt::format("At tick {} the input of {} is {}.", mismatch.tick, dw::player(mismatch.player),
                     dw::by_peer(report, texts));
}

std::string explain_desync(const DesyncReport& report) { return DesyncText(report).text(); }

}  // namespace tickscope
