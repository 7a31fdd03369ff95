#include "engine/format/tickrec/derive.h"

#include <map>
#include <unordered_map>

#include "engine/format/tickrec/face_search.h"
#include "engine/model/mass.h"

namespace tickscope::tickrec {
namespace {

constexpr std::uint32_t unlisted = UINT32_MAX;

/// Sorts as a frame's contacts do.
struct PairKey {
  std::array<BodyId, 2> ids;
  std::uint32_t rank;  ///< Among the manifolds of these two bodies in one frame.
  ManifoldKind kind;
  std::array<std::uint32_t, 2> faces;

  auto operator<=>(const PairKey&) const = default;
};

BodyResponse response_of(const BodyDef& def, double tick_hz) {
  if (def.kind != BodyKind::dynamic) return {};
  const Mass mass = mass_of(def);
  const float inertia = mass.inertia - mass.mass * dot(mass.center, mass.center);
  const auto kept = [&](float damping) { return 1 / (1 + static_cast<float>(1 / tick_hz) * damping); };
  return {.mass = mass.mass,
          .lever = inertia > 0 && !def.fixed_rotation ? std::sqrt(mass.mass / inertia) : 0,
          .center = Float2::of(mass.center),
          .velocity_kept = kept(def.linear_damping),
          .spin_kept = kept(def.angular_damping)};
}

float median_of(std::vector<float>& values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

class ContactDeriver {
 public:
  explicit ContactDeriver(double tick_hz) : tick_hz_(tick_hz) {}

  void add(const Frame& previous, const Frame& frame) {
    before_ = &previous;
    after_ = &frame;
    chunk_.rows.emplace_back();
    keys_.emplace_back();
    std::span<const Contact> rest = frame.contacts;
    if (!std::ranges::is_sorted(rest, {}, pair_of)) {
      chunk_.rows.back().plain = frame.contacts;
      return;
    }
    while (!rest.empty()) {
      std::size_t count = 1;
      while (count < rest.size() && pair_of(rest[count]) == pair_of(rest[0])) ++count;
      add_pair(rest.first(count));
      rest = rest.subspan(count);
    }
    sample_gravity();
    std::vector<PairKey> merged;
    std::ranges::set_union(all_keys_, keys_.back(), std::back_inserter(merged));
    all_keys_ = std::move(merged);
  }

  DerivedChunk finish() {
    list_bodies();
    for (const PairKey& key : all_keys_) {
      chunk_.tables.pairs.push_back(
          {{bodies_.at(key.ids[0]).place, bodies_.at(key.ids[1]).place}, key.faces, key.kind});
    }
    for (std::size_t row = 0; row < keys_.size(); ++row) {
      std::uint32_t pair = 0;
      for (std::size_t i = 0; i < keys_[row].size(); ++i) {
        while (all_keys_[pair] != keys_[row][i]) ++pair;
        chunk_.rows[row].touching[i].pair = pair;
      }
    }
    return std::move(chunk_);
  }

 private:
  struct Body {
    const Frame* frame = nullptr;  ///< The last in which it had a contact. The rest is as of that frame.
    const BodyDef* def = nullptr;
    std::optional<BodyFaces> shapes;
    std::vector<std::uint32_t> face_places;
    BodyResponse response;
    const BodyState* before = nullptr;
    const BodyState* after = nullptr;
    std::optional<MovingBody> moving;
    Vec2d impulse;  ///< The sum of its derived contacts'.
    bool listed = false;
    std::uint32_t place = 0;
  };

  /// Null unless it is in both frames.
  Body* body_of(BodyId id) {
    Body& body = bodies_[id];
    if (std::exchange(body.frame, after_) != after_) {
      body.before = before_->state_of(id);
      body.after = after_->state_of(id);
      body.moving.reset();
    }
    return body.before != nullptr && body.after != nullptr ? &body : nullptr;
  }

  const MovingBody& moving(Body& body, BodyId id) {
    if (body.moving) return *body.moving;
    if (const BodyDef* def = after_->def_of(id); std::exchange(body.def, def) != def) {
      body.face_places.assign(body.shapes.emplace(*def).faces.size(), unlisted);
      body.response = body.face_places.empty() ? BodyResponse{} : response_of(*def, tick_hz_);
    }
    body.impulse = {};
    moved_.push_back(&body);
    return body.moving.emplace(
        MovingBody{&*body.shapes, Placement::of(body.before->pose), Placement::of(body.after->pose)});
  }

  std::uint32_t place_of_face(Body& body, std::size_t index) {
    std::uint32_t& place = body.face_places[index];
    if (place != unlisted) return place;
    const Face& face = body.shapes->faces[index];
    const auto [found, fresh] = face_places_.try_emplace(
        std::bit_cast<std::array<std::uint32_t, sizeof(Face) / 4>>(face), chunk_.tables.faces.size());
    if (fresh) chunk_.tables.faces.push_back(face);
    return place = found->second;
  }

  void add_pair(std::span<const Contact> contacts) {
    Body* a = body_of(contacts[0].a);
    Body* b = body_of(contacts[0].b);
    // Between bodies that lie still, the frame before predicts a contact for nothing.
    if (a != nullptr && b != nullptr && (*a->before != *a->after || *b->before != *b->after)) {
      for (std::uint32_t rank = 0; !contacts.empty(); ++rank) {
        const bool two = contacts.size() > 1 && contacts[0].normal == contacts[1].normal &&
                         add_manifold(*a, *b, rank, contacts.first(2));
        if (!two && !add_manifold(*a, *b, rank, contacts.first(1))) break;
        contacts = contacts.subspan(two ? 2 : 1);
      }
    }
    std::vector<Contact>& plain = chunk_.rows.back().plain;
    plain.insert(plain.end(), contacts.begin(), contacts.end());
  }

  bool add_manifold(Body& a, Body& b, std::uint32_t rank, std::span<const Contact> contacts) {
    if (std::signbit(contacts.front().normal_impulse) || std::signbit(contacts.back().normal_impulse))
      return false;
    const std::array ids{contacts[0].a, contacts[0].b};
    const auto match = find_faces(moving(a, ids[0]), moving(b, ids[1]), contacts);
    if (!match) return false;
    keys_.back().push_back(
        {ids, rank, match->kind, {place_of_face(a, match->faces[0]), place_of_face(b, match->faces[1])}});
    a.listed = b.listed = true;
    DerivedChunk::Row& row = chunk_.rows.back();
    row.touching.push_back({.present = match->present});
    const Vec2d normal{match->solver_normal.x, match->solver_normal.y};
    for (const Contact& contact : contacts) {
      row.derived.push_back(contact);
      const Vec2d impulse = normal * contact.normal_impulse - perpendicular(normal) * contact.tangent_impulse;
      a.impulse += -impulse;
      b.impulse += impulse;
    }
    return true;
  }

  /// A capture does not say what its gravity is. It is what most bodies gain besides their impulses.
  void sample_gravity() {
    for (const Body* body : moved_) {
      const BodyResponse& response = body->response;
      if (!(response.mass > 0) || response.velocity_kept == 0 || body->def->gravity_scale == 0) continue;
      const Vec2d unpushed = widen(body->after->velocity) - body->impulse / response.mass;
      const Vec2d fall =
          (unpushed / response.velocity_kept - widen(body->before->velocity)) / body->def->gravity_scale;
      if (!(dot(fall, fall) < 1e30)) continue;
      falls_[0].push_back(static_cast<float>(fall.x));
      falls_[1].push_back(static_cast<float>(fall.y));
    }
    moved_.clear();
  }

  void list_bodies() {
    ContactTables& tables = chunk_.tables;
    for (const auto& [id, body] : bodies_) {
      if (body.listed) tables.ids.push_back(id);
    }
    std::ranges::sort(tables.ids);
    const Float2 fall{median_of(falls_[0]), median_of(falls_[1])};
    for (const BodyId id : tables.ids) {
      Body& body = bodies_.at(id);
      body.place = tables.responses.size();
      tables.responses.emplace_back(body.response).fall = body.def->gravity_scale * fall;
    }
  }

  double tick_hz_;
  const Frame* before_ = nullptr;
  const Frame* after_ = nullptr;
  DerivedChunk chunk_;
  std::unordered_map<BodyId, Body> bodies_;
  std::vector<const Body*> moved_;  ///< In this frame.
  std::map<std::array<std::uint32_t, sizeof(Face) / 4>, std::uint32_t> face_places_;
  std::vector<std::vector<PairKey>> keys_;  ///< Of each row's `touching`.
  std::vector<PairKey> all_keys_;
  std::array<std::vector<float>, 2> falls_;
};

}  // namespace

DerivedChunk derive_contacts(const Frame& previous, std::span<const Frame> frames, double tick_hz) {
  ContactDeriver deriver(tick_hz);
  for (std::size_t i = 0; i < frames.size(); ++i) deriver.add(i == 0 ? previous : frames[i - 1], frames[i]);
  return deriver.finish();
}

}  // namespace tickscope::tickrec
