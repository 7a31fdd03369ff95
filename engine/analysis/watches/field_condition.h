// A condition on one of the game's own fields, such as that `health` falls below 20.
#pragma once

#include "engine/store/field_log.h"

namespace tickscope {

struct FieldCondition {
  enum class Test : std::uint8_t { changes, equals, above, below };

  std::string name{};
  Test test = Test::changes;
  /// For `equals`, as a user types it. `7` matches the number and the text; so do `true`, `false` and `null`.
  std::string wanted{};
  double bound = 0;  ///< For `above` and `below`, which only numbers meet.

  /// Whether it turns true from one tick to the next. A field that is not set is null.
  bool fires(const FieldValue& previous, const FieldValue& value) const;
  /// Such as "falls below 20".
  std::string text() const;
};

/// Every setting of the condition's field. Throws InputError if the condition could never fire for `body`, or
/// without one for any owner: it has no such field, or needs a number and has none.
FieldLog read_field(const Recording& recording, const FieldCondition& condition, std::optional<BodyId> body,
                    bool only_world, Progress& progress);
/// Says that `whose`, such as "the world", has no such field, and lists those that it has.
std::string no_such_field(std::string_view whose, std::string_view name, const std::set<std::string>& known);

}  // namespace tickscope
