// One of a body's numbers, or one of the game's fields or values, over a whole recording, for plots and CSV.
#pragma once

#include "engine/store/field_log.h"

namespace tickscope {

enum class Quantity : std::uint8_t {
  x,
  y,
  angle,
  vx,
  vy,
  speed,
  spin,
  asleep,
  contacts,
  impulse,
  penetration
};
constexpr auto names_of(Quantity) {
  return std::array{"x",    "y",      "angle",    "vx",      "vy",         "speed",
                    "spin", "asleep", "contacts", "impulse", "penetration"};
}

/// `gap` is between the anchors, `travel` is along the axis, and the rest are the second body's less the
/// first's.
enum class JointQuantity : std::uint8_t { gap, travel, angle, spin };

constexpr auto names_of(JointQuantity) { return std::array{"gap", "travel", "angle", "spin"}; }

/// NaN if the joint does not exist in this frame, or its log lacks what that takes.
float value_of(const Frame& frame, JointId joint, JointQuantity quantity);
/// Where the joint holds each body. Empty if its log does not say.
std::optional<std::array<Vec2d, 2>> anchors_of(const Frame& frame, const JointDef& joint);

/// NaN if the body does not exist in this frame. With `other`, only its contacts with that body count.
float value_of(const Frame& frame, BodyId body, Quantity quantity, std::optional<BodyId> other = {});
/// The frame, with the velocities that a capture left out estimated from the tick before.
Frame frame_with_velocities(const Recording& recording, Tick tick, Detail detail = Detail::bodies);

/// What is plotted: with a name, a field or a `value` of the game's, and otherwise a quantity of the joint,
/// or of the body.
struct Plotted {
  BodyId body{};
  Quantity quantity = Quantity::x;
  std::optional<std::string> name;
  bool of_body = false;           ///< The name is a field of the body's, and not of the world's.
  std::optional<BodyId> other{};  ///< The quantity is of the body's contacts with this one.
  std::optional<JointId> joint{};
  JointQuantity of_joint = JointQuantity::gap;

  static Plotted field(FieldLog::Owner owner, std::string field_name) {
    return {owner.value_or(BodyId{}), Quantity::x, std::move(field_name), owner.has_value()};
  }
  /// The same thing in another log. Empty if that log cannot have it.
  std::optional<Plotted> in_log(const IdTable& from, const IdTable& to) const;
  FieldLog::Owner owner() const { return (!name && !joint) || of_body ? std::optional(body) : std::nullopt; }
  bool operator==(const Plotted&) const = default;
};

class Series {
 public:
  struct Extent {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
    bool empty() const { return low > high; }
    void add(double value) {
      if (std::isfinite(value)) *this = {std::min(low, value), std::max(high, value)};
    }
  };

  explicit Series(Plotted what) : what_(std::move(what)) {}
  Series(BodyId body, Quantity quantity) : what_{body, quantity} {}

  /// Reads the ticks that it does not have yet.
  void catch_up(const Recording& recording, Progress& progress);
  /// All of a field, from a log that has been read already.
  static Series of_field(Plotted what, const FieldLog& fields, const Recording& recording,
                         Progress& progress);

  const Plotted& what() const { return what_; }
  std::optional<Tick> last() const { return ticks_.empty() ? std::nullopt : std::optional(ticks_.back()); }
  Tick known_to() const { return known_to_; }
  /// Those at which it has a sample. A field has one where it changes.
  const std::vector<Tick>& ticks() const { return ticks_; }
  /// False and true are 0 and 1. It is NaN for text, and where there is no value.
  double at(Tick tick) const;
  /// A field as the game set it. Null where it has none, and for a quantity.
  const FieldValue& field_at(Tick tick) const;
  bool has_text() const { return has_text_; }
  bool has_numbers() const { return has_numbers_; }
  /// Of every value in the range, so that one pixel's worth of an hour still shows a spike of one tick.
  Extent extent(TickRange range) const;

 private:
  static constexpr std::size_t block = 64;
  void add(Tick tick, double value);
  void add_field(Tick tick, const FieldValue& value);
  void take_settings(const FieldLog& fresh, const Recording& recording, Progress& progress);
  std::optional<std::size_t> index_at(Tick tick) const;

  Plotted what_;
  std::size_t chunks_read_ = 0;
  Tick known_to_{};
  std::vector<Tick> ticks_;
  std::vector<double> values_;      ///< Each holds until the next tick.
  std::vector<FieldValue> fields_;  ///< The same as the game set them, if it is a field.
  std::optional<FieldLog::Setting> latest_;
  bool has_text_ = false;
  bool has_numbers_ = false;
  std::vector<Extent> blocks_;
};

}  // namespace tickscope
