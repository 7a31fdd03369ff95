#include "engine/analysis/prediction/explanation.h"

#include <fmt/format.h>

#include "engine/analysis/shots/verdict.h"
#include "engine/platform/text.h"
#include "engine/store/field_log.h"

namespace tickscope::prediction {
namespace {

std::string cut_short(std::string_view text) { return cut_text(text, 80, "..."); }

/// Such as "a, b and c", or "a, b, c and 4 more".
std::string listed(std::vector<std::string> items, const char* last_joint = "and") {
  constexpr std::size_t most = 4;
  if (items.size() > most) {
    items[most - 1] = fmt::format("{} more", items.size() - most + 1);
    items.resize(most);
  }
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i)
    text += (i == 0 ? "" : i + 1 < items.size() ? ", " : fmt::format(" {} ", last_joint)) + items[i];
  return text;
}

std::string difference_text(const Difference& difference) {
  std::string client = value_text(difference.client);
  std::string server = value_text(difference.server);
  if (client == server)
    std::tie(client, server) = std::pair(field_text(difference.client), field_text(difference.server));
  return fmt::format("`{}` is {} on the client and {} on the server", difference.field, client, server);
}

/// Each call gives the sentences on one cause.
class CauseText {
 public:
  CauseText(const Misprediction& row, const Header& header, const PeerLink& link)
      : row_(row), header_(header), link_(link) {}

  std::string operator()(const NotRestored& kept) const {
    std::vector<std::string> names;
    names.reserve(kept.fields.size());
    for (const std::string& name : kept.fields) names.push_back("`" + name + "`");
    return fmt::format(
        "The correction left {} as the client had {} just before: {}. Send every field that a step reads, "
        "and set them all before the replay.",
        listed(names), names.size() == 1 ? "it" : "them", difference_text(row_.difference));
  }

  std::string operator()(const WrongAck& ack) const {
    const std::int64_t count = std::abs(ack.inputs_later);
    const std::string inputs = count == 1 ? "one input" : fmt::format("{} inputs", count);
    return fmt::format(
        "The correction names input {}, but holds the server's state after input {}, so the replay {}. Take "
        "the state and its `seq` at the same moment, after the step.",
        row_.seq, ack.held_seq,
        ack.inputs_later < 0 ? "leaves out " + inputs : "applies " + inputs + " twice");
  }

  std::string operator()(const Rounded& rounded) const {
    return fmt::format(
        "The correction holds the server's values rounded to {}: {}. Round the state in the same way after "
        "every step, on both sides, or send more digits.",
        rounded.step ? fmt::format("multiples of {:.4g}", *rounded.step) : "32-bit floats",
        difference_text(row_.difference));
  }

  std::string operator()(const BadReplay& replay) const {
    using Kind = BadReplay::Kind;
    constexpr const char* each_once = "Replay each input after the acknowledged one, once and in order.";
    const std::string inputs =
        replay.count == 1 ? "that input" : fmt::format("{} inputs, from that one on", replay.count);
    switch (replay.kind) {
      case Kind::skipped: return fmt::format("Its replay skipped {}. {}", inputs, each_once);
      case Kind::not_made:
        return fmt::format(
            "After a correction it did not replay {}, which the server had still to apply. {} If it does, "
            "log those steps with \"replay\": true.",
            inputs, each_once);
      case Kind::doubled: return fmt::format("Its replay stepped that input twice. {}", each_once);
      case Kind::acknowledged:
        return fmt::format("Its replay stepped that input, though the correction already had it in it. {}",
                           each_once);
      case Kind::other_result:
      case Kind::only_replays: break;
    }
    if (replay.wall) {
      return fmt::format(
          "Its replay of that input went into {}, at which {} stopped. Run the same collision code in the "
          "replay as in the first pass.",
          *replay.wall, replay.first_pass_at_wall ? "its first pass" : "the server");
    }
    if (replay.touched && !replay.dt_ms) {
      return fmt::format(
          "Its replay of that input got another result than its first pass, from the same state. It touched "
          "{}, which the client did not have where the server had it. Put that body back too before the "
          "replay, and step it along.",
          *replay.touched);
    }
    if (replay.dt_ms) {
      return fmt::format(
          "Its replay of that input took a step of {}, and its first pass one of {}. Store the step's length "
          "with the input.",
          step_text(replay.dt_ms->second), step_text(replay.dt_ms->first));
    }
    return fmt::format(
        "{}: {}. Look for code that runs in only one of the two, for state that is not in `state` and is not "
        "restored, and for bodies that have moved since.",
        replay.kind == Kind::other_result
            ? "Its replay of that input got another result than its first pass, from the same state"
            : "Its replay of that input got another result than the server from the same state, which its "
              "first passes never did",
        difference_text(row_.difference));
  }

  std::string operator()(const InputLost& lost) const {
    const std::string never =
        fmt::format("The server never applied {}, and went on with input {}.",
                    lost.count == 1 ? "that input" : fmt::format("{} inputs, from that one on", lost.count),
                    lost.next_seq);
    if (link_.loss == 0.0)
      return never +
             " The logs show no lost message on this link, so look for where the server drops inputs: a full "
             "queue, a late one, or several in one tick.";
    return never +
           (link_.loss ? fmt::format(" This link loses {:.2g}% of its messages.", 100 * *link_.loss) : "") +
           " Send every unacknowledged input again in each packet, and check that the server drops none.";
  }

  std::string operator()(const InputRepeated& repeated) const {
    const std::string steps = repeated.count == 1 ? "one step" : fmt::format("{} steps", repeated.count);
    if (repeated.seq) {
      return fmt::format(
          "Before it the server applied input {} again, and so took {} that the client did not. Drop an "
          "input that comes twice, and wait for a late one in place of repeating the last.",
          *repeated.seq, steps);
    }
    return fmt::format(
        "While it waited for that input, the server took {} with none. Step a player only when its input is "
        "there, or buffer a few inputs.",
        steps);
  }

  std::string operator()(const InputOrder& order) const {
    return fmt::format(
        "The server applied input {} before that one. Sort inputs by `seq` before applying them.",
        order.overtaken_by);
  }

  std::string operator()(const InputDiffers& input) const {
    return fmt::format(
        "{} applied {}, and the server {}. {}", input.only_in_replay ? "Its replay" : "It",
        cut_short(input.client), cut_short(input.server),
        input.only_in_replay
            ? "Its first pass had the server's input, so store a copy of each input for the replay."
            : "Predict with the input as the server will have it, after any clamping and rounding.");
  }

  std::string operator()(const StepLength& step) const {
    return fmt::format(
        "{} stepped that input for {}, and the server for {}. {}", step.only_in_replay ? "Its replay" : "It",
        step_text(step.client_ms), step_text(step.server_ms),
        step.only_in_replay
            ? "Store the step's length with the input."
            : "Use one fixed step on both sides, or send its length with the input and limit it alike.");
  }

  std::string operator()(const Overridden& set) const {
    std::string what = "set its state";
    if (set.moved && set.change && (set.change->field == "x" || set.change->field == "y")) {
      what = "moved it " + length_text(*set.moved, header_);
    } else if (set.change) {
      what = fmt::format("set `{}` from {} to {}", set.change->field, value_text(set.change->client),
                         value_text(set.change->server));
    }
    return fmt::format(
        "Just before that input the server {}{}, and the client had not heard of it yet. If that is meant, "
        "hide the jump or predict the event.",
        what, set.why.empty() ? "" : " (" + cut_short(set.why) + ")");
  }

  std::string operator()(const Touched& touched) const {
    const char* where = !touched.on_client   ? "On the server"
                        : !touched.on_server ? "On the client"
                                             : "On both sides";
    const char* other_side =
        touched.on_server && (touched.apart || touched.other_id) ? "the client" : "the server";
    return fmt::format(
        "{} it touched {}, which {} {}. Predict that body too, or let the two pass through each other in "
        "prediction and smooth the correction.",
        where, touched.other, other_side,
        !touched.apart       ? "did not have"
        : *touched.apart > 0 ? "had " + length_text(*touched.apart, header_) + " away"
                             : "had at another angle");
  }

  std::string operator()(const OtherRules& rules) const {
    std::string text = fmt::format("From the same {}, the two sides' steps gave other results: {}.",
                                   rules.start_is_position ? "position"
                                   : rules.has_input       ? "state and input"
                                                           : "state",
                                   difference_text(row_.difference));
    if (rules.wall)
      text += fmt::format(" The client went into {}, at which the server stopped.", *rules.wall);
    if (rules.touched)
      text += fmt::format(
          " It touched {}, which both sides had in the same place, so they may solve that collision "
          "differently.",
          *rules.touched);
    if (rules.grew)
      text +=
          " They were already a little apart, within the tolerance, so this may be only rounding that has "
          "added up.";
    std::vector<std::string> fields;
    fields.reserve(rules.fields.size());
    for (const Difference& field : rules.fields) fields.push_back(difference_text(field));
    text += !fields.empty() ? " Their `fields` differ too: " + listed(fields) + "."
                            : " Compare the movement code and its constants.";
    return text + " It could also come from " + listed(other_suspects(rules), "or") + ".";
  }

  std::string operator()(const Unexplained& unexplained) const {
    using Kind = Unexplained::Kind;
    const std::string values = difference_text(row_.difference);
    switch (unexplained.kind) {
      case Kind::never_held:
        return fmt::format(
            "The correction holds a state that the server's log does not have near that input: {}. Log an "
            "`override` wherever the server sets the state, and log `correct` before the client changes what "
            "it got.",
            values);
      case Kind::eased:
        return fmt::format(
            "The correction's values lie between the client's and the server's: {}. If the client eases "
            "toward the server, let it ease only what it draws.",
            values);
      case Kind::unknown_input:
        return fmt::format(
            "The server had applied input {}, for which the client's log has no step. Log a `step` for every "
            "input that the client sends.",
            unexplained.seq);
      case Kind::extra_step:
        return "The client stepped that input once more than the server. If that was a replay, log it with "
               "\"replay\": true.";
      case Kind::no_start: break;
    }
    return fmt::format(
        "{}, but the logs do not show that both began this step from one state. Log the first state as an "
        "`override` on the server and a `correct` on the client, and a `correct` before every replay.",
        values);
  }

 private:
  static std::string step_text(double ms) { return fmt::format("{:.5g} ms", ms); }

  /// What the logs leave out that would have the same effect.
  std::vector<std::string> other_suspects(const OtherRules& rules) const {
    std::vector<std::string> all;
    if (rules.neighbour && !rules.has_contacts) {
      all.push_back(fmt::format("touching {}, which the two sides had in different places (log `contacts`)",
                                *rules.neighbour));
    } else if (!rules.has_contacts) {
      all.emplace_back("a collision (log `contacts`)");
    }
    if (!rules.has_input || !rules.has_dt) {
      all.emplace_back(rules.has_input ? "the step's length (log `dt_ms`)"
                       : rules.has_dt  ? "the input (log `input`)"
                                       : "the input or the step's length (log `input` and `dt_ms`)");
    }
    const char* event = rules.silent == CorrectionCause::input_lost
                            ? "the lost input before it would have changed"
                        : rules.silent == CorrectionCause::override ? "the override just before changed"
                        : rules.silent        ? "the server's extra step just before changed"
                        : rules.may_be_replay ? "the correction did not restore"
                                              : nullptr;
    all.push_back(event != nullptr ? fmt::format("a value that is not in `state`, and that {}", event)
                                   : "a value that is not in `state`");
    if (!rules.has_fields) all.emplace_back("a setting that differs (log it in `fields`)");
    return all;
  }

  const Misprediction& row_;
  const Header& header_;
  const PeerLink& link_;
};

std::string what_happened(const Misprediction& row, const Header& header) {
  const std::string who =
      row.one_of_several ? fmt::format("{} on {}'s screen", row.body_name, row.peer) : row.peer;
  const double least = 1e-4 * header.units_per_meter;
  if (row.snap && row.snap->distance() > least) {
    // A respawn has nothing to do with the way that the player was going.
    const auto* set = std::get_if<Overridden>(&row.evidence);
    const double along = set != nullptr && set->moved > least
                             ? 0
                             : dot(normalized(row.snap->to - row.snap->from), normalized(row.snap->heading));
    return fmt::format("{} was {} {} at input {}.", who,
                       along < -0.5  ? "pulled back"
                       : along > 0.5 ? "pushed ahead"
                                     : "moved",
                       length_text(row.snap->distance(), header), row.seq);
  }
  if (const std::optional<double> error = row.error(); error && *error > least)
    return fmt::format("{} was {} from the server at input {}.", who, length_text(*error, header), row.seq);
  return fmt::format("{} had another `{}` than the server at input {}.", who, row.difference.field, row.seq);
}

}  // namespace

std::string value_text(const FieldValue& value) {
  const double* number = std::get_if<double>(&value);
  return number != nullptr ? fmt::format("{:.7g}", *number) : cut_short(field_text(value));
}

std::string explain(const Misprediction& misprediction, const Header& header, const PeerLink& link) {
  return what_happened(misprediction, header) + " " +
         std::visit(CauseText(misprediction, header, link), misprediction.evidence);
}

}  // namespace tickscope::prediction
