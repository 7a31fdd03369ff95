// A place at which a client's prediction parted from the server, and why. docs/reference/corrections.md gives
// the rule for each cause.
#pragma once

#include <array>

#include "engine/model/header.h"
#include "tickscope/model/fields.h"

namespace tickscope {

/// In the order in which they are tried.
enum class CorrectionCause : std::uint8_t {
  not_restored,
  wrong_ack,
  rounding,
  replay,
  input_lost,
  input_repeated,
  input_order,
  input_differs,
  step_length,
  override,
  contact,
  rules,
  unexplained
};
constexpr auto names_of(CorrectionCause) {
  return std::array{"not_restored",   "wrong_ack",   "rounding",      "replay",      "input_lost",
                    "input_repeated", "input_order", "input_differs", "step_length", "override",
                    "contact",        "rules",       "unexplained"};
}

namespace prediction {

/// What a client did to its body.
enum class Move : std::uint8_t { first_pass, replay, correction };
constexpr auto names_of(Move) { return std::array{"first_pass", "replay", "correction"}; }

struct Difference {
  std::string field;
  FieldValue client;
  FieldValue server;
};

// The evidence for each cause. Every seq in them is as the logs write it.

struct NotRestored {
  std::vector<std::string> fields;
};

struct WrongAck {
  std::int64_t held_seq = 0;      ///< The input whose state the correction has.
  std::int64_t inputs_later = 0;  ///< Negative if that is an earlier one.
};

struct Rounded {
  std::optional<double> step;  ///< Of the first field that differs. Empty for a 32-bit float.
};

struct BadReplay {
  enum class Kind : std::uint8_t {
    skipped,
    not_made,  ///< The correction was followed by no replay at all.
    doubled,
    acknowledged,  ///< It stepped an input that the correction had in it.
    other_result,
    only_replays  ///< Its first pass began elsewhere, so the rest of the match had to tell.
  };
  Kind kind = Kind::other_result;
  std::size_t count = 1;                 ///< Of those skipped.
  std::optional<std::string> wall{};     ///< One that it went into.
  bool first_pass_at_wall = false;       ///< Its first pass stopped there.
  std::optional<std::string> touched{};  ///< A body that the client had elsewhere than the server.
  std::optional<std::pair<double, double>> dt_ms{};  ///< The first pass's and the replay's, if they differ.
};

struct InputLost {
  std::size_t count = 1;  ///< In a row.
  std::int64_t next_seq = 0;
};

struct InputRepeated {
  std::optional<std::int64_t> seq;  ///< Empty for steps with no input.
  std::size_t count = 1;
};

struct InputOrder {
  std::int64_t overtaken_by = 0;
};

struct InputDiffers {
  std::string client;
  std::string server;
  bool only_in_replay = false;
};

struct StepLength {
  double client_ms = 0;
  double server_ms = 0;
  bool only_in_replay = false;
};

struct Overridden {
  std::string why;
  std::optional<Difference> change;  ///< `client` is the value before.
  std::optional<double> moved;
};

struct Touched {
  std::string other;
  std::optional<BodyId> other_id;  ///< As the server numbers it.
  bool on_client = false;
  bool on_server = false;
  std::optional<double> apart;  ///< Empty if one side does not have the other body.
};

struct OtherRules {
  std::vector<Difference> fields{};  ///< The game's own, of the body or the world.
  bool has_fields = false;           ///< Both sides log at least one.
  bool has_input = true;
  bool has_dt = true;
  bool has_contacts = true;
  bool start_is_position = false;  ///< It is the first input, and only the position before it is known.
  bool grew = false;               ///< It is hardly over the tolerance, and was under it before.
  /// An event just before that changed nothing in `state`: `input_lost`, `input_repeated` or `override`.
  std::optional<CorrectionCause> silent{};
  std::optional<std::string> wall{};       ///< One that the client went into.
  std::optional<std::string> touched{};    ///< A body that can move, and that both sides had in one place.
  std::optional<std::string> neighbour{};  ///< Without contacts: one that it is next to, and drew elsewhere.

  /// A replay whose first pass began elsewhere. The fault may be in the rules, or in replays alone.
  bool may_be_replay = false;
  bool first_pass_in_wall = false;
  bool first_pass_at_wall = false;
};

struct Unexplained {
  enum class Kind : std::uint8_t {
    no_start,       ///< The logs do not show the state that this step began from.
    never_held,     ///< A correction holds a state that the server never had.
    eased,          ///< The same, and it lies between the client's and the server's.
    unknown_input,  ///< The server applied an input that the client has no step for.
    extra_step      ///< The client made a step that the server did not.
  };
  Kind kind = Kind::no_start;
  std::int64_t seq = 0;  ///< Of an unknown input.
};

/// In the order of CorrectionCause.
using Evidence = std::variant<NotRestored, WrongAck, Rounded, BadReplay, InputLost, InputRepeated, InputOrder,
                              InputDiffers, StepLength, Overridden, Touched, OtherRules, Unexplained>;

inline CorrectionCause cause_of(const Evidence& evidence) {
  return static_cast<CorrectionCause>(evidence.index());
}

/// How a correction and its replay moved the body on the client.
struct Snap {
  Tick client_tick{};
  Tick tick{};  ///< The server's, at that moment.
  Vec2d from;
  Vec2d to;
  Vec2d heading;  ///< The body's last step before it.

  double distance() const { return length(to - from); }
};

}  // namespace prediction

struct Misprediction {
  std::uint32_t id = 0;
  std::string peer;
  BodyId body{};         ///< As the server numbers it.
  BodyId client_body{};  ///< As the client does.
  std::string body_name;
  bool one_of_several = false;  ///< The client has mispredicted other bodies too.
  std::int64_t seq = 0;

  // Where the two were first seen to differ, which may be an input or two after `seq`.
  prediction::Move move = prediction::Move::first_pass;
  std::int64_t seen_at_seq = 0;
  Tick tick{};  ///< The server's.
  Tick client_tick{};
  prediction::Difference difference;
  std::optional<Vec2d> predicted_at;
  std::optional<Vec2d> actual_at;

  std::optional<prediction::Snap> snap;  ///< Empty if none followed, or `state` has no position.
  prediction::Evidence evidence;
  std::string explanation;

  CorrectionCause cause() const { return prediction::cause_of(evidence); }
  std::optional<double> error() const {
    return predicted_at && actual_at ? std::optional(length(*predicted_at - *actual_at)) : std::nullopt;
  }
  /// How far the player was moved, or else how far off it was.
  std::optional<double> distance() const { return snap ? snap->distance() : error(); }
};

}  // namespace tickscope
