// Goes through what differs between two states: of two peers, of two passes, or as saved and as restored.
#pragma once

#include "engine/analysis/desync/desync.h"
#include "engine/analysis/diff/pairing.h"

namespace tickscope {

/// All non-finite numbers are equal, since a log has only `null` for them. So are 0 and -0.
bool values_agree(const FieldValue& a, const FieldValue& b, double tolerance);
/// The double that prints as this float does. Null if it is not finite.
FieldValue pose_value(float number);
/// Empty if the state lacks the body, or has not set the value.
std::optional<FieldValue> value_in(const PassState& state, const IdTable& ids, const StateName& name);
/// Poses first, then the world's fields, then the bodies'. It does not depend on how a log numbers its ids.
bool listed_before(const StateName& a, const StateName& b);

/// It refers to the tables and the options.
class StateDiff {
 public:
  /// It refers to the states.
  struct Mismatch {
    StateName::Part part;
    BodySlots slots;  ///< Both are empty for the world.
    std::string_view field;
    const FieldValue* a;  ///< Null if it is not set, like `b`.
    const FieldValue* b;
  };
  struct Scope {
    bool poses = true;  ///< With velocities, and which bodies exist.
    bool fields = true;
  };
  /// What both states have.
  struct Shared {
    std::size_t bodies = 0;
    std::size_t fields = 0;
    bool near_miss = false;  ///< Two numbers agreed only within the tolerance.
  };
  using Take = std::function<void(const Mismatch&)>;

  StateDiff(const IdTable& a, const IdTable& b, const DesyncOptions& options)
      : ids_{&a, &b}, options_(&options), pairs_(a, b) {}

  /// It leaves out the hashes.
  Shared compare(const PassState& a, const PassState& b, Scope scope, const Take& take);
  StateName name_of(const Mismatch& mismatch, const PassState& a, const PassState& b) const;
  /// A pose or a field that is 0 in one and -0 in the other.
  std::optional<StateName> signed_zero(const PassState& a, const PassState& b);

 private:
  void compare_rows(const BodyState& a, const BodyState& b, BodySlots slots, const Take& take);
  void compare_unequal_fields(const FieldSet& a, const FieldSet& b, BodySlots slots, const Take& take);
  void compare_values(const Mismatch& values, const Take& take);

  std::array<const IdTable*, 2> ids_;
  const DesyncOptions* options_;
  BodyPairs pairs_;
  Shared shared_;
};

}  // namespace tickscope
