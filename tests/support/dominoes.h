// A glitch that needs many bodies, among many that it does not need.
#pragma once

#include "tickscope/model/scene.h"

namespace tickscope::test {

/// Stacks of four, on a floor of their own from 200 m to the right of the origin.
inline void add_crates(Scene& scene, std::uint32_t count) {
  scene.bodies.push_back({.id = BodyId{999}, .position = {250, -0.5F}, .shapes = {Shape::box({102, 1})}});
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t stack = i / 4;
    scene.bodies.push_back(
        {.id = BodyId{1000 + i},
         .kind = BodyKind::dynamic,
         .position = {200 + 0.6F * static_cast<float>(stack), 0.25F + 0.5F * static_cast<float>(i % 4)},
         .shapes = {Shape::box({0.5F, 0.5F})}});
  }
}

/// A row that falls, and knocks a ball off the left end of its floor. That takes about 15 ticks a domino.
inline Scene dominoes(std::uint32_t count, std::uint32_t crates) {
  Scene scene;
  scene.bodies.push_back({.id = BodyId{1}, .position = {50, -0.5F}, .shapes = {Shape::box({100, 1})}});
  scene.bodies.push_back({.id = BodyId{2},
                          .kind = BodyKind::dynamic,
                          .position = {0.2F, 0.25F},
                          .shapes = {Shape::circle(0.25F)}});
  Shape domino = Shape::box({0.1F, 1});
  domino.friction = 0.3F;
  for (std::uint32_t i = 0; i < count; ++i) {
    scene.bodies.push_back({.id = BodyId{10 + i},
                            .kind = BodyKind::dynamic,
                            .position = {0.9F + 0.7F * static_cast<float>(i), 0.5F},
                            .angle = i + 1 == count ? 0.3F : 0,
                            .shapes = {domino}});
  }
  add_crates(scene, crates);
  return scene;
}

}  // namespace tickscope::test
