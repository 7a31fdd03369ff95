// The changes that the scene editor makes to a scene.
#pragma once

#include <set>
#include <span>

#include "tickscope/model/frame.h"
#include "tickscope/model/scene.h"

namespace tickscope::ui {

/// A floor to build on.
Scene starter_scene();
/// The scene as its first frame. Throws InputError for a joint to a body that it lacks.
Frame frame_of(const Scene& scene);

/// Each throws InputError if the scene has none with that id.
BodyDef& body_in(Scene& scene, BodyId id);
JointDef& joint_in(Scene& scene, JointId id);

// These make a body about the middle of what was drawn.
BodyDef box_between(Vec2 corner, Vec2 opposite);
BodyDef circle_about(Vec2 center, Vec2 on_edge);
/// A polygon, or else a static line that is solid on both sides.
BodyDef body_through(std::vector<Vec2> points, bool closed);

BodyId add_body(Scene& scene, BodyDef body);
/// A distance joint runs between the points. The others are at `on_moving`, and one that slides points at
/// `on_base`. With no `base`, it holds the body to the world.
JointId add_joint(Scene& scene, JointType type, BodyId moving, Vec2 on_moving, std::optional<BodyId> base,
                  Vec2 on_base);

/// A joint goes with its second body, and each end of a distance joint with its own.
void move_bodies(Scene& scene, const std::set<BodyId>& ids, Vec2 by);
/// Moves the anchor that is nearest to `grabbed`, or both if they are at one point.
void move_anchor(Scene& scene, JointId id, Vec2 grabbed, Vec2 by);
/// With the joints among them. Returns the copies.
std::set<BodyId> duplicate_bodies(Scene& scene, const std::set<BodyId>& ids, Vec2 offset);
/// With their joints.
void remove_bodies(Scene& scene, const std::set<BodyId>& ids);
/// With any gear that it drives.
void remove_joint(Scene& scene, JointId id);

}  // namespace tickscope::ui
