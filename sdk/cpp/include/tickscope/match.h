// The values that a recorder's calls take in one log of a match.
#pragma once

#include <concepts>
#include <string_view>

#include "tickscope/model/fields.h"

namespace tickscope {

/// `peer` is for lockstep and rollback, where all count the same ticks.
enum class PeerRole : std::uint8_t { server, client, peer };

/// One process of a match.
struct PeerOptions {
  std::string name{};  ///< What the other logs call it in their messages. Empty for a lone recording.
  PeerRole role = PeerRole::server;
};

/// A game's own id or key: any integer, or a string. `"7"` is not `7`.
struct GameKey : Key {
  template <std::integral Integer>
  GameKey(Integer number) : Key{std::to_string(number)} {}
  GameKey(std::string name) : Key{std::move(name), true} {}
  GameKey(std::string_view name) : GameKey(std::string(name)) {}
  GameKey(const char* name) : GameKey(std::string(name)) {}
};

/// A name with a number, a boolean, text or nullptr, such as `{"health", 75}`.
struct NamedField {
  template <class Value>
  NamedField(std::string its_name, const Value& its_value) : name(std::move(its_name)) {
    if constexpr (std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>) {
      value = static_cast<double>(its_value);
    } else if constexpr (std::is_same_v<Value, std::string_view>) {
      value = std::string(its_value);
    } else if constexpr (!std::is_null_pointer_v<Value>) {
      value = its_value;
    }
  }

  std::string name;
  FieldValue value;
};
using FieldValues = std::vector<NamedField>;

struct MessageDetails {
  std::optional<std::uint32_t> bytes{};
  std::optional<double> time_ms{};  ///< On the frames' clock. By default it is the frame's time.
};

/// Whose input it is, in a rollback game.
struct InputOf {
  GameKey player;
  bool predicted = false;  ///< It is a guess, which a later pass may replace.
};

/// Input number `seq` moved a body that a client predicts.
struct BodyStep {
  BodyId body{};
  std::optional<std::int64_t> seq{};  ///< Empty, on the server, for a step that had no input.
  std::string input{};                ///< Any JSON.
  FieldValues state{};                ///< After the step. Its `x` and `y` are the body's position.
  std::optional<double> dt_ms{};
  bool replay = false;  ///< The client steps that input again, after a correction.
};

}  // namespace tickscope
