// Compares the states and the inputs of two sides' steps.
#pragma once

#include "engine/analysis/prediction/misprediction.h"

namespace tickscope::prediction {

/// Null if it has none of that name.
const FieldValue* find_value(const FieldList& state, std::string_view name);
std::optional<Vec2d> position_of(const FieldList& state);
/// `change`, with those fields of `before` that it leaves out.
FieldList overlaid(const FieldList& before, FieldList change);
bool share_a_field(const FieldList& a, const FieldList& b);
/// The order in which fields are reported: `x`, `y`, and the rest by name.
bool comes_before(std::string_view a, std::string_view b);

/// Numbers that are no further apart than this are equal. So are true and 1, and false and 0.
struct Tolerance {
  double most = 0.001;

  bool equal(double a, double b) const { return std::abs(a - b) <= most * (1 + 1e-9); }
  bool equal(const FieldValue& a, const FieldValue& b) const;
  /// A field that only one has is passed over.
  bool equal(const FieldList& a, const FieldList& b) const;
  /// Of two inputs, as JSON with sorted keys. One that was not logged equals any.
  bool equal_inputs(std::string_view a, std::string_view b) const;
  /// Likewise.
  bool equal_lengths(std::optional<double> a, std::optional<double> b) const {
    return !a || !b || equal(*a, *b);
  }
  std::vector<Difference> differences(const FieldList& client, const FieldList& server) const;
};

}  // namespace tickscope::prediction
