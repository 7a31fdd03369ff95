#include "engine/format/tickrec/face_search.h"

#include "engine/model/outline.h"
#include "engine/model/welding.h"

namespace tickscope::tickrec {
namespace {

constexpr std::size_t most_body_corners = 512;
constexpr std::size_t most_polygon_corners = 64;
constexpr float box2d_skin = 2 * box2d_slop;

/// A game hands its shapes to the recorder unchecked.
bool is_sound(const Shape& shape) {
  try {
    check_shape(shape);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

std::vector<std::vector<Vec2>> pieces_of(const Shape& shape) {
  const Outline outline(shape);
  // Box2D takes a box's corners as they come, but splits and welds a polygon's.
  if (shape.kind == ShapeKind::polygon) return fixture_pieces(outline.corners());
  return outline.convex_parts(box2d_polygon_points);
}

class FaceSearch {
 public:
  FaceSearch(const MovingBody& a, const MovingBody& b, std::span<const Contact> contacts)
      : bodies_{&a, &b},
        contacts_(contacts),
        best_bits_(most_bits_a_point * static_cast<int>(contacts.size())) {}

  std::optional<FaceMatch> run() {
    for (std::size_t side = 0; side < 2 && !done(); ++side) {
      const Placement& placement = bodies_[side]->after;
      const Float2 normal = placement.unrotate((side == 0 ? 1.0F : -1.0F) * Float2::of(contacts_[0].normal));
      const Float2 point = placement.to_local(Float2::of(contacts_[0].point));
      const std::vector<Face>& faces = bodies_[side]->shapes->faces;
      for (std::size_t i = 0; i < faces.size() && !done(); ++i) {
        const Float2 offset = point - faces[i].from;
        // A point lies midway between the two surfaces.
        const float height = dot(offset, normal) - faces[i].radius - contacts_[0].separation / 2;
        if (!(std::abs(height) < nearby)) continue;
        if (dot(clockwise(faces[i].along), normal) > parallel) try_face(side, i);
        if (side == 0 && std::abs(dot(offset, clockwise(normal))) < nearby) try_corner(i);
      }
    }
    return best_;
  }

 private:
  /// Past this, the frame before predicts a point about as well.
  static constexpr int most_bits_a_point = 100;
  static constexpr int most_tries = 256;
  static constexpr float nearby = 0.05F;
  static constexpr float parallel = 0.9999F;

  bool done() const { return best_bits_ == 0 || tries_ >= most_tries; }

  void try_face(std::size_t side, std::size_t face) {
    const MovingBody& own = *bodies_[side];
    const MovingBody& other = *bodies_[1 - side];
    const Float2 along = other.before.unrotate(own.before.rotate(own.shapes->faces[face].along));
    const std::vector<Face>& faces = other.shapes->faces;
    std::size_t begin = 0;
    for (const std::size_t end : other.shapes->piece_ends) {
      std::size_t facing = begin;
      for (std::size_t i = begin + 1; i < end; ++i) {
        if (dot(faces[i].along, along) < dot(faces[facing].along, along)) facing = i;
      }
      if (end - begin > 1) {
        side == 0 ? try_pair(ManifoldKind::face_of_a, face, facing)
                  : try_pair(ManifoldKind::face_of_b, facing, face);
      } else if (side == 0) {
        try_pair(ManifoldKind::face_and_circle, face, begin);
      }
      begin = end;
    }
  }

  /// The start of a's face, which may be a whole circle, against each of b's circles.
  void try_corner(std::size_t face) {
    std::size_t begin = 0;
    for (const std::size_t end : bodies_[1]->shapes->piece_ends) {
      if (end - begin == 1) {
        try_pair(ManifoldKind::circles, face, begin);
        try_pair(ManifoldKind::corner_and_circle, face, begin);
      }
      begin = end;
    }
  }

  void try_pair(ManifoldKind kind, std::size_t face_a, std::size_t face_b) {
    if (done()) return;
    ++tries_;
    const auto [a, b] = bodies_;
    const SteppedManifold manifold = collide(kind, {a->shapes->faces[face_a], a->before, a->after},
                                             {b->shapes->faces[face_b], b->before, b->after});
    const auto consider = [&](PointsPresent present) {
      const int bits = correction_bits(manifold.after, present, contacts_);
      if (bits >= best_bits_) return;
      best_bits_ = bits;
      best_ = {kind, {face_a, face_b}, present, manifold.before.normal};
    };
    consider({true, contacts_.size() == 2});
    if (contacts_.size() == 1) consider({false, true});
  }

  std::array<const MovingBody*, 2> bodies_;
  std::span<const Contact> contacts_;
  int best_bits_;
  int tries_ = 0;
  std::optional<FaceMatch> best_;
};

}  // namespace

BodyFaces::BodyFaces(const BodyDef& def) {
  std::size_t corners = 0;
  for (const Shape& shape : def.shapes) corners += Outline(shape).size();
  if (corners > most_body_corners || !std::ranges::all_of(def.shapes, is_sound)) return;
  for (const Shape& shape : def.shapes) {
    if (shape.sensor || (shape.kind == ShapeKind::polygon && shape.points.size() > most_polygon_corners))
      continue;
    const float radius = shape.radius > 0 ? shape.radius : shape.skin.value_or(box2d_skin);
    for (const std::vector<Vec2>& piece : pieces_of(shape)) {
      for (std::size_t i = 0; i < piece.size(); ++i)
        faces.emplace_back(Float2::of(piece[i]), Float2::of(piece[(i + 1) % piece.size()]), radius);
      if (!piece.empty()) piece_ends.push_back(faces.size());
    }
  }
}

std::optional<FaceMatch> find_faces(const MovingBody& a, const MovingBody& b,
                                    std::span<const Contact> contacts) {
  return FaceSearch(a, b, contacts).run();
}

}  // namespace tickscope::tickrec
