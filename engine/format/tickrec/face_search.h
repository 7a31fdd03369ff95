// Finds the two faces that made a contact. Only a writer does this, so it may change without harm to any
// file.
#pragma once

#include "engine/format/tickrec/derived_frame.h"

namespace tickscope::tickrec {

/// A body's shapes as Box2D would hold them.
struct BodyFaces {
  /// Empty for a body with too many to search, or with a shape that means nothing.
  explicit BodyFaces(const BodyDef& def);

  std::vector<Face> faces;
  /// Where each convex piece ends among the faces. A piece with one face is a circle.
  std::vector<std::size_t> piece_ends;
};

struct MovingBody {
  const BodyFaces* shapes;
  Placement before;
  Placement after;
};

struct FaceMatch {
  ManifoldKind kind;
  std::array<std::size_t, 2> faces;
  PointsPresent present;
  Float2 solver_normal;
};

/// `contacts` are one or two points between these bodies. Empty if no faces come close to giving them.
std::optional<FaceMatch> find_faces(const MovingBody& a, const MovingBody& b,
                                    std::span<const Contact> contacts);

}  // namespace tickscope::tickrec
