#include "engine/analysis/glitches/advice.h"

namespace tickscope::glitches {

const Advice& advice_for(Solver solver) {
  // In the order of Solver.
  static constexpr std::array<Advice, 7> all{{
      {.for_speed = "test the whole of its path in each step, thicken the obstacle, or shorten the step",
       .for_contacts = "push overlapping bodies apart in every step",
       .for_joints = "shorten the step",
       .for_seams = "merge the shapes that make the surface",
       .for_bounces = "lower the engine's threshold for a bounce"},
      {.for_speed = "make it a bullet",
       .for_contacts = "add position iterations",
       .for_joints = "add iterations",
       .for_seams = "make the surface one chain",
       .for_bounces = "lower the restitution threshold"},
      {.for_speed = "make it a bullet",
       .for_contacts = "add position iterations",
       .for_joints = "add iterations",
       .for_seams = "make the surface one chain",
       .for_bounces = "lower Settings.velocityThreshold"},
      {.for_speed = "make it a bullet",
       .for_contacts = "add sub-steps",
       .for_joints = "add sub-steps",
       .for_seams = "make the surface one chain",
       .for_bounces = "lower the world's restitutionThreshold"},
      {.for_speed = "enable CCD on it",
       .for_contacts = "raise numSolverIterations",
       .for_joints = "raise numSolverIterations",
       .for_seams = "merge the colliders that make the surface",
       .for_bounces = nullptr},
      {.for_speed = "thicken the obstacle, shorten the step, or cast a ray along its path",
       .for_contacts = "raise the engine's positionIterations",
       .for_joints = "raise the engine's constraintIterations",
       .for_seams = "merge the bodies that make the surface",
       .for_bounces = "lower Matter.Resolver._restingThresh"},
      {.for_speed = "thicken the obstacle, raise the world's fps, or lower the body's maxVelocity",
       .for_contacts = "raise the world's overlapBias",
       .for_joints = "raise the world's fps",
       .for_seams = "make the surface a tilemap layer, or turn off checkCollision on its inner sides",
       .for_bounces = nullptr},
  }};
  return all[static_cast<std::size_t>(solver)];
}

}  // namespace tickscope::glitches
