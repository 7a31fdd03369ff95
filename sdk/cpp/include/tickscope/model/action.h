// An action is a verb with named values. Games define the verbs, so the values are not typed here.
#pragma once

#include <map>
#include <variant>

#include "tickscope/model/body.h"

namespace tickscope {

/// JSON that is none of the other kinds of value, kept as text.
struct RawJson {
  std::string text{};
  bool operator==(const RawJson&) const = default;
};

/// Named values. A getter throws InputError, naming the key, if it is missing or of another kind.
class Params {
 public:
  using Value = std::variant<double, bool, std::string, std::vector<double>, RawJson>;
  using Map = std::map<std::string, Value, std::less<>>;

  Params& set(const std::string& key, Value value);
  Params& set(const std::string& key, Vec2 value);
  Params& set(const std::string& key, BodyId value) { return set(key, static_cast<double>(raw(value))); }

  bool has(std::string_view key) const { return values_.contains(key); }
  /// Finite, and within the range of a float.
  double number(std::string_view key) const;
  double number_or(std::string_view key, double fallback) const { return has(key) ? number(key) : fallback; }
  /// As `number_or`, and refused outside [low, high].
  double number_in(std::string_view key, double fallback, double low, double high) const;
  std::uint32_t id(std::string_view key) const;
  Vec2 vec2(std::string_view key) const;
  bool flag_or(std::string_view key, bool fallback) const;
  std::string text_or(std::string_view key, const std::string& fallback) const;
  /// Throws InputError if there is a key that is not in `known`.
  void allow_only(std::initializer_list<std::string_view> known) const;

  const Map& values() const { return values_; }
  bool operator==(const Params&) const = default;

 private:
  template <class T>
  const T& get(std::string_view key, const char* kind) const;

  Map values_;
};

struct Action {
  std::string verb{};
  Params params{};
  std::optional<BodyDef> def{};  ///< The body that a `spawn` makes.
  std::string foreign{};  ///< In a capture, the whole JSON of an action that is not an object with a `do`.

  bool operator==(const Action&) const = default;
  BodyId body() const { return BodyId{params.id("body")}; }
  bool is_about(BodyId id) const;

  template <class T>
  Action with(const std::string& key, T value) && {
    params.set(key, std::move(value));
    return std::move(*this);
  }
};

}  // namespace tickscope
