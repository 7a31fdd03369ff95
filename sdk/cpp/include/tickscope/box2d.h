// Records a Box2D 2.4.1 game. It compiles against the game's own Box2D. Link `tickscope::recorder`.
#pragma once

#include "tickscope/box2d_frames.h"
#include "tickscope/recorder.h"

namespace tickscope {

/// Each method is Box2dFrames' or Recorder's of the same name. It reads the world only in the methods that
/// step or take a body, so the world may go first.
class Box2dRecorder {
 public:
  /// `clock` gives the game's own time in ms, to stamp frames with. Without one, time is counted in ticks.
  Box2dRecorder(const b2World& world, const std::filesystem::path& path, const RecorderOptions& options = {},
                std::function<double()> clock = {})
      : clock_(std::move(clock)),
        tick_hz_(options.tick_hz),
        frames_(world, time_of(Tick{0}), options.contacts),
        recorder_(path, options) {
    recorder_.write(frames_.frame());
  }
  Box2dRecorder(const Box2dRecorder&) = delete;
  Box2dRecorder& operator=(const Box2dRecorder&) = delete;
  ~Box2dRecorder() { close(); }

  /// Call after each step of the world. The frame is what a `History` takes.
  const Frame& step() {
    amend();
    recorder_.write(frames_.step(time_of(frame().tick + 1)));
    changes_written_ = frame().changes.size();
    return frame();
  }
  const Frame& frame() const { return frames_.frame(); }

  BodyId id(const b2Body* body) { return frames_.id(body); }
  void name(const b2Body* body, std::string name) { frames_.name(body, std::move(name)); }
  void describe(const b2Body* body, BodyDescription description) {
    frames_.describe(body, std::move(description));
  }
  void part(const b2Fixture* fixture, std::string name) { frames_.part(fixture, std::move(name)); }
  void teleport(const b2Body* body) { frames_.teleport(body); }
  void despawn(const b2Body* body) { frames_.despawn(body); }

  void input(Action action) { recorder_.input(std::move(action)); }
  ShotId shot(Shot shot) { return recorder_.shot(std::move(shot)); }
  void mark(std::string text) { recorder_.mark(std::move(text)); }
  void value(std::string name, double value) { recorder_.value(std::move(name), value); }

  void save(const std::filesystem::path& path = {}) {
    amend();
    recorder_.save(path);
  }
  bool close() {
    amend();
    return recorder_.close();
  }
  const std::string& error() const { return recorder_.error(); }

 private:
  double time_of(Tick tick) const { return clock_ ? clock_() : steady_ms(tick, tick_hz_); }
  /// Names and new bodies join the frame that has been written.
  void amend() {
    if (changes_written_ == frame().changes.size()) return;
    changes_written_ = frame().changes.size();
    recorder_.write(frame());
  }

  std::function<double()> clock_;
  double tick_hz_;
  Box2dFrames frames_;
  Recorder recorder_;
  std::size_t changes_written_ = 0;
};

}  // namespace tickscope
