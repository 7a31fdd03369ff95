#include "engine/analysis/prediction/surroundings.h"

#include "engine/analysis/screens/screen.h"
#include "engine/model/outline.h"
#include "engine/model/rounded.h"

namespace tickscope::prediction {
namespace {

/// The other body of each of this one's contacts, with the point.
std::vector<std::pair<BodyId, Vec2d>> contacts_of_body(const Frame& frame, BodyId body) {
  std::vector<std::pair<BodyId, Vec2d>> all;
  for (const Contact& contact : frame.contacts) {
    if (!contact.passes() && (contact.a == body || contact.b == body))
      all.emplace_back(contact.a == body ? contact.b : contact.a, widen(contact.point));
  }
  return all;
}

/// Poses are 32-bit floats, whatever the game's numbers are.
bool is_one_place(Vec2 a, Vec2 b, Tolerance tolerance) {
  return length(widen(a) - widen(b)) <= 2 * tolerance.most + 3e-7 * length(widen(a));
}

bool has_scenery(const Frame& frame) {
  return frame.layout->scenery ||
         std::ranges::any_of(frame.bodies(), [](const LayoutBody& body) { return body.def->is_static(); });
}

std::optional<Vec2> place_before(const Recording& recording, BodyId body, Tick tick) {
  const Frame frame = recording.foreground(tick);
  const LayoutBody* found = frame.layout->find(body);
  if (found == nullptr) return std::nullopt;
  if (found->born >= tick) return found->def->position;
  if (tick <= recording.ticks().first) return std::nullopt;
  const Frame before = recording.foreground(tick - 1);
  const BodyState* state = before.state_of(body);
  return state != nullptr ? std::optional(state->pose.position) : std::nullopt;
}

}  // namespace

Surroundings::Surroundings(const Pair& pair, Tick client_tick, Tick server_tick, Tolerance tolerance)
    : body_(pair.body),
      client_(renumbered(pair.client->recording.foreground(client_tick, Detail::contacts), *pair.client,
                         *pair.server)),
      server_(pair.server->recording.foreground(server_tick, Detail::contacts)),
      tolerance_(tolerance),
      units_per_meter_(pair.server->recording.header().units_per_meter) {}

bool Surroundings::is_elsewhere(BodyId other) const {
  const BodyState* drawn = client_.state_of(other);
  const BodyState* actual = server_.state_of(other);
  if (drawn != nullptr && actual != nullptr) {
    return !is_one_place(drawn->pose.position, actual->pose.position, tolerance_) ||
           std::abs(shorter_arc(drawn->pose.angle, actual->pose.angle)) > std::max(2 * tolerance_.most, 0.01);
  }
  if (drawn == nullptr && actual == nullptr) return false;
  // A log with no scenery at all has left it out.
  const Frame& having = drawn != nullptr ? client_ : server_;
  return !having.def_of(other)->is_static() || has_scenery(drawn != nullptr ? server_ : client_);
}

std::optional<Touched> Surroundings::touched(std::optional<Vec2d> client_at) const {
  auto on_client = contacts_of_body(client_, body_);
  const auto on_server = contacts_of_body(server_, body_);
  if (const LayoutBody* own = client_.layout->find(body_); own != nullptr && client_at) {
    std::erase_if(on_client, [&](const auto& contact) {
      const BodyDef* other = client_.def_of(contact.first);
      return length(contact.second - *client_at) > 2 * own->reach &&
             (other == nullptr || depth_among(client_, *other, *client_at) < -own->reach);
    });
  }
  std::optional<Touched> best;
  for (const auto* side : {&on_server, &std::as_const(on_client)}) {
    for (const auto& [other, point] : *side) {
      if (!is_elsewhere(other)) continue;
      const auto lists = [id = other](const auto& contact) { return contact.first == id; };
      const BodyState* drawn = client_.state_of(other);
      const BodyState* actual = server_.state_of(other);
      Touched found{.other = (actual != nullptr ? server_ : client_).label_of(other),
                    .other_id = actual != nullptr ? std::optional(other) : std::nullopt,
                    .on_client = std::ranges::any_of(on_client, lists),
                    .on_server = std::ranges::any_of(on_server, lists)};
      if (drawn != nullptr && actual != nullptr)
        found.apart = length(widen(drawn->pose.position) - widen(actual->pose.position));
      if (found.on_client != found.on_server) return found;
      if (!best) best = std::move(found);
    }
  }
  return best;
}

std::optional<std::string> Surroundings::mover_touched() const {
  for (const Frame* frame : {&server_, &client_}) {
    for (const auto& [other, point] : contacts_of_body(*frame, body_)) {
      if (const BodyDef* def = frame->def_of(other); def != nullptr && !def->is_static()) return def->label();
    }
  }
  return std::nullopt;
}

double Surroundings::depth_among(const Frame& frame, const BodyDef& other, Vec2d at) const {
  const BodyDef* own = frame.def_of(body_);
  double deepest = -std::numeric_limits<double>::infinity();
  if (own == nullptr) return deepest;
  const TransformD turned(Pose{{}, frame.state_of(body_)->pose.angle});
  const TransformD placed(frame.state_of(other.id)->pose);
  // Beside a solid shape, a sensor is a hitbox or a trigger. A body that has only sensors is moved by them.
  const bool has_solid = !std::ranges::all_of(own->shapes, &Shape::sensor);
  for (const Shape& shape : own->shapes) {
    if (shape.sensor && has_solid) continue;
    const Outline outline(shape);
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vec2d point = placed.to_local(at + turned.rotate(widen(outline[i])));
      for (const Shape& solid : other.shapes) {
        if (solid.sensor) continue;
        const double away = length(nearest_on_surface(solid, point) - point);
        deepest = std::max(deepest, outline.radius() + (contains(solid, point) ? away : -away));
      }
    }
    // The flat side of a capsule may rest on a corner or a post, far from its own ends.
    for (const Shape& solid : other.shapes) {
      if (solid.sensor || !is_rounded(shape)) continue;
      const Outline corners(solid);
      for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2d point = turned.unrotate(placed.to_world(widen(corners[i])) - at);
        const double away = length(nearest_on_surface(shape, point) - point);
        deepest = std::max(deepest, corners.radius() + (contains(shape, point) ? away : -away));
      }
    }
  }
  return deepest;
}

double Surroundings::depth_in(const BodyDef& wall, Vec2d at) const { return depth_among(server_, wall, at); }

double Surroundings::touching_depth() const { return 0.02 * units_per_meter_; }

std::optional<std::string> Surroundings::neighbour(Vec2d client_at, Vec2d server_at) const {
  for (const auto& [frame, at] : {std::pair{&server_, server_at}, {&client_, client_at}}) {
    const LayoutBody* own = frame->layout->find(body_);
    if (own == nullptr) continue;
    for (std::size_t i = 0; i < frame->states.size(); ++i) {
      const LayoutBody& other = frame->bodies()[i];
      const double apart = length(widen(frame->states[i].pose.position) - at);
      if (other.id == body_ || other.def->is_static() || apart > other.reach + own->reach + touching_depth())
        continue;
      if (std::abs(depth_among(*frame, *other.def, at)) <= touching_depth() && is_elsewhere(other.id))
        return other.def->label();
    }
  }
  return std::nullopt;
}

const BodyDef* Surroundings::wall_entered(Vec2d from, Vec2d to, Vec2d other_end) const {
  const LayoutBody* own = server_.layout->find(body_);
  if (own == nullptr) return nullptr;
  const double margin = std::max(2 * tolerance_.most, 0.1 * length(to - other_end));
  std::vector<BodyId> ids;
  add_scenery_in(*server_.layout, Box::around(to, own->reach + length(to - from)), ids);
  sort_and_merge(ids);
  Frame near{.layout = server_.layout, .states = server_.states};
  list_bodies(near, ids);
  for (std::size_t i = 0; i < near.states.size(); ++i) {
    const LayoutBody& wall = near.bodies()[i];
    const double apart = length(widen(near.states[i].pose.position) - to);
    if (!wall.def->is_static() || apart > wall.reach + own->reach + length(to - from)) continue;
    // The ends tell, unless the step went right through.
    for (const double share : {1.0, 0.75, 0.5, 0.25}) {
      const double other_depth = depth_in(*wall.def, from + (other_end - from) * share);
      if (depth_in(*wall.def, from + (to - from) * share) > std::max(other_depth, 0.0) + margin)
        return wall.def.get();
    }
  }
  return nullptr;
}

bool start_at_one_place(const Pair& pair, Tick client_tick, Tick server_tick, Tolerance tolerance) {
  const std::optional<Vec2> drawn = place_before(pair.client->recording, pair.client_body, client_tick);
  const std::optional<Vec2> actual = place_before(pair.server->recording, pair.body, server_tick);
  return drawn && actual && is_one_place(*drawn, *actual, tolerance);
}

bool logs_contacts_near(const Recording& recording, Tick tick) {
  constexpr std::int64_t reach = 240;
  Frame frame;
  for (std::int64_t offset = -reach; offset <= reach; ++offset) {
    if (!recording.ticks().contains(tick + offset)) continue;
    recording.read_foreground(tick + offset, Detail::contacts, frame);
    if (!frame.contacts.empty()) return true;
  }
  return false;
}

}  // namespace tickscope::prediction
