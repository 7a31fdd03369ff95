// Records a Box2D 2.4.1 game. It compiles against the game's own Box2D. Link `tickscope::recorder`.
#pragma once

#include "tickscope/box2d_frames.h"
#include "tickscope/recorder.h"

namespace tickscope {

/// Each method is Box2dFrames' or Recorder's of the same name. It reads the world only in the methods that
/// step or take a body, so the world may go first.
class Box2dRecorder {
 public:
  /// Gives the id by which every process of a match knows a body, or none if only this one has it.
  using BodyIds = std::function<std::optional<GameKey>(const b2Body&)>;

  /// `clock` gives the game's own time in ms, to stamp frames with. Without one, time is counted in ticks.
  /// Without `body_id`, ids count from 1 in order of creation.
  Box2dRecorder(const b2World& world, const std::filesystem::path& path, const RecorderOptions& options = {},
                std::function<double()> clock = {}, BodyIds body_id = {})
      : clock_(std::move(clock)),
        tick_hz_(options.tick_hz),
        in_match_(!options.peer.name.empty()),
        recorder_(path, naming_box2d(options)),
        frames_(world, time_of(Tick{0}), options.contacts,
                box2d_detail::JumpTest(options.units_per_meter, 1 / options.tick_hz),
                id_source(std::move(body_id), options.peer.name)) {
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
  BodyId id_for(const GameKey& id) { return recorder_.id_for(id); }
  void name(const b2Body* body, std::string name) { frames_.name(body, std::move(name)); }
  void describe(const b2Body* body, BodyDescription description) {
    frames_.describe(body, std::move(description));
  }
  void part(const b2Fixture* fixture, std::string name) { frames_.part(fixture, std::move(name)); }
  void teleport(const b2Body* body) { frames_.teleport(body); }
  void despawn(const b2Body* body) { frames_.despawn(body); }

  void input(Action action) { recorder_.input(std::move(action)); }
  ShotId shot(Shot shot) {
    if (in_match_) stamp(shot.now_ms);
    return recorder_.shot(std::move(shot));
  }
  void mark(std::string text) { recorder_.mark(std::move(text)); }
  void value(std::string name, double value) { recorder_.value(std::move(name), value); }

  void send(std::string to, std::string kind, GameKey key, MessageDetails details = {}) {
    stamp(details.time_ms);
    recorder_.send(std::move(to), std::move(kind), std::move(key), details);
  }
  void receive(std::string from, std::string kind, GameKey key, MessageDetails details = {}) {
    stamp(details.time_ms);
    recorder_.receive(std::move(from), std::move(kind), std::move(key), details);
  }
  void fields(FieldValues set) { recorder_.fields(std::move(set)); }
  void fields(BodyId body, FieldValues set) {
    amend();
    recorder_.fields(body, std::move(set));
  }
  void draw(std::string layer, std::vector<DrawItem> items, std::uint32_t ticks = 1) {
    recorder_.draw(std::move(layer), std::move(items), ticks);
  }
  void fire(Fire fire) {
    stamp(fire.time_ms);
    recorder_.fire(std::move(fire));
  }
  void hit(ProjectileHit hit) { recorder_.hit(std::move(hit)); }
  void step(BodyStep step) { recorder_.step(std::move(step)); }
  void correct(BodyId body, std::int64_t seq, FieldValues state) {
    recorder_.correct(body, seq, std::move(state));
  }
  void override(BodyId body, FieldValues state, std::string why = {}) {
    recorder_.override(body, std::move(state), std::move(why));
  }
  void input(std::vector<Action> actions, const InputOf& of) { recorder_.input(std::move(actions), of); }
  void input(std::same_as<Action> auto action, const InputOf& of) { recorder_.input(std::move(action), of); }
  /// Call once the world has gone back to the frame of this tick, and give the world if it is a new one. It
  /// is logged as it was restored, which Tickscope checks.
  bool rollback(Tick tick, const b2World* world = nullptr) {
    if (tick == frame().tick) amend();
    const bool accepted = recorder_.rollback(tick);
    if (!accepted && world == nullptr) return false;
    // Ticks never go back without a rollback in the log, but a new world must still be followed.
    if (!accepted) tick = frame().tick;
    frames_.go_back(tick, time_of(tick), world);
    changes_written_ = frame().changes.size();
    if (accepted) recorder_.write(frame());
    return accepted;
  }
  void confirm(Tick tick) { recorder_.confirm(tick); }
  void hash(std::uint64_t hash) { recorder_.hash(hash); }
  void hash(std::string_view hash) { recorder_.hash(hash); }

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
  /// So that advice on a glitch is in Box2D's words.
  static RecorderOptions naming_box2d(RecorderOptions options) {
    if (options.recorded_with == RecorderOptions{}.recorded_with) options.recorded_with = "Box2D 2.4";
    return options;
  }

  double time_of(Tick tick) const { return clock_ ? clock_() : steady_ms(tick, tick_hz_); }
  void stamp(std::optional<double>& time_ms) const {
    if (clock_ && !time_ms) time_ms = clock_();
  }
  Box2dFrames::IdSource id_source(BodyIds body_id, const std::string& peer) {
    if (!body_id) return {};
    return [this, ask = std::move(body_id), peer](const b2Body& body, std::uint32_t number, bool taken) {
      const std::optional<GameKey> id = ask(body);
      if (id && !taken) return recorder_.id_for(*id);
      // No other log has this id, so the body is taken for none of theirs.
      const std::string own = peer + "#" + std::to_string(number);
      if (id) recorder_.warn("twin", "body_id gave two bodies the id " + id->text + "; the second is " + own);
      return recorder_.id_for(own);
    };
  }
  /// Names and new bodies join the frame that has been written.
  void amend() {
    if (changes_written_ == frame().changes.size()) return;
    changes_written_ = frame().changes.size();
    recorder_.write(frame());
  }

  std::function<double()> clock_;
  double tick_hz_;
  bool in_match_;
  Recorder recorder_;
  Box2dFrames frames_;
  std::size_t changes_written_ = 0;
};

}  // namespace tickscope
