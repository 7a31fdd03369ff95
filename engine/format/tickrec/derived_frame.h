// One frame of a D block: the contacts that follow from the poses, by way of the block's tables.
#pragma once

#include <optional>

#include "engine/format/tickrec/impulses.h"

namespace tickscope::tickrec {

/// Two faces that touch in some frame of the chunk. It refers to the tables by place.
struct FacePair {
  std::array<std::uint32_t, 2> bodies;
  std::array<std::uint32_t, 2> faces;
  ManifoldKind kind;
};

struct ContactTables {
  std::vector<BodyId> ids;  ///< Ascending.
  std::vector<BodyResponse> responses;
  std::vector<Face> faces;
  std::vector<FacePair> pairs;  ///< In the order in which a frame lists their contacts.
};

/// Which of a manifold's two points a frame has.
struct PointsPresent {
  bool first = false;
  bool second = false;
};

/// How many bits it takes to correct a manifold's points into these contacts, one for each that is present.
int correction_bits(const Manifold& manifold, PointsPresent present, std::span<const Contact> contacts);

/// A pair of the table that touches in this frame.
struct TouchingPair {
  std::uint32_t pair;
  PointsPresent present;
};

/// `contacts` are those of the `touching` pairs, in order.
std::string encode_derived_frame(const ContactTables& tables, std::span<const BodyMotion> before,
                                 std::span<const BodyMotion> after, std::span<const TouchingPair> touching,
                                 std::vector<Contact> contacts);
/// Throws InputError unless it gets back the very contacts that were stored.
std::vector<Contact> decode_derived_frame(const ContactTables& tables, std::span<const BodyMotion> before,
                                          std::span<const BodyMotion> after, std::string_view bytes);

}  // namespace tickscope::tickrec
