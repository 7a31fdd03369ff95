// Names the first thing that differs between two frames or two JSON texts. Verifying and `diff` share it.
#pragma once

#include "tickscope/model/frame.h"

namespace tickscope {

struct Difference {
  Tick tick{};
  std::optional<BodyId> body;
  std::string field;  ///< Such as `position`, `angle`, `velocity`, `spin`, `exists` or `ticks`.
  std::string a;      ///< The two values, as JSON.
  std::string b;
};

/// Of one body. It sets only the field and the values.
std::optional<Difference> state_difference(const BodyState& a, const BodyState& b, double tolerance);
/// In which bodies exist and how they move, for the lowest id. Velocities count only if both sides have them.
/// All non-finite values are equal, since JSON has only `null` for them.
std::optional<Difference> motion_difference(const Frame& a, const Frame& b, double tolerance);
/// The hashes, if both frames have one and they differ.
std::optional<Difference> hash_difference(const Frame& a, const Frame& b);
/// Its field is a path below `root`, such as `bodies[2].density`. A missing member counts as null.
std::optional<Difference> json_difference(std::string_view a, std::string_view b, const std::string& root,
                                          double tolerance = 0);
/// Such as "the position of ball (body 2)", with the name taken from `frame`.
std::string subject_of(const Difference& difference, const Frame& frame);

}  // namespace tickscope
