// A game of its own inside the whole debugger: roll a ball into the hole, and it comes back to the tee.
//
// WASD rolls the ball and a click putts it toward the cursor. A long putt goes through the thin back fence,
// which is there for `glitches` to find and `minimize` to shrink.
#include <tickscope/debugger.h>

namespace {

using namespace tickscope;

constexpr BodyId ball{1};
constexpr Vec2 hole{6, 0};

class Putting final : public Game {
 public:
  explicit Putting(const Scene& scene) : state_{Random(scene.seed)} {}

  void observe(const Frame& frame) override { state_.frame = frame; }

  bool apply(const Action& action, Stage& stage) override {
    if (action.verb == "putt") {
      putt(action.params.vec2("value"), stage.world);
    } else if (action.verb == "control") {  // What the window sends for WASD and the mouse.
      const Vec2 move = action.params.vec2("move");
      const Vec2 aim = action.params.vec2("aim");
      const bool fire = action.params.flag_or("fire", false);
      if (fire && !state_.firing) putt((aim - stage.world.state(ball).pose.position) * 4.0F, stage.world);
      state_.move = move;
      state_.firing = fire;
    } else if (action.verb == "release") {  // The person has let go of the keys.
      state_.move = {};
    } else {
      return false;
    }
    return true;
  }

  void update(Stage& stage) override {
    World& world = stage.world;
    if (!world.has(ball)) return;  // The minimiser takes bodies away.
    if (state_.move != Vec2{}) world.apply_force(ball, state_.move * (8 * world.mass(ball)));
    if (length(world.state(ball).pose.position - hole) > 0.4F) return;
    ++state_.score;
    stage.notes.emplace_back(Mark{stage.frame.tick, "Holed", true});
    world.teleport(ball, {{-6, static_cast<float>(state_.random.between(-2, 2))}});
    world.set_velocity(ball, {}, 0);
  }

  std::uint64_t hash() const override { return hash_value(state_.score, state_.random.state()); }
  GameState save() const override { return {state_, sizeof state_}; }
  void restore(const GameState& saved) override { state_ = std::any_cast<State>(saved.value); }

  std::vector<BodyId> players() const override { return {ball}; }
  PlayerView view_of(BodyId /*player*/) const override {
    return {state_.frame, {}, "Holed: " + std::to_string(state_.score)};
  }

 private:
  struct State {
    Random random;
    Frame frame{};
    Vec2 move{};
    bool firing = false;
    int score = 0;
  };

  static void putt(Vec2 velocity, World& world) { world.set_velocity(ball, velocity, 0); }

  State state_;
};

Scene course() {
  Scene scene{.name = "Putting", .gravity = {0, 0}, .continuous = false, .game = {.name = "putting"}};
  const auto add = [&](std::string name, Vec2 position, Shape shape) -> BodyDef& {
    return scene.bodies.emplace_back(BodyDef{.id = static_cast<BodyId>(scene.bodies.size() + 1),
                                             .name = std::move(name),
                                             .position = position,
                                             .shapes = {std::move(shape)}});
  };
  BodyDef& rolling = add("ball", {-6, 0}, Shape::circle(0.15F));
  rolling.kind = BodyKind::dynamic;
  rolling.linear_damping = 1;
  add("hole", hole, Shape::circle(0.4F)).shapes[0].sensor = true;
  add("back fence", {9, 0}, Shape::box({0.05F, 10}));
  add("front wall", {-9, 0}, Shape::box({1, 10}));
  add("left wall", {0, 5}, Shape::box({19, 1}));
  add("right wall", {0, -5}, Shape::box({19, 1}));
  return scene;
}

}  // namespace

int main(int argc, char** argv) {
  const auto make = [](const Scene& scene) { return std::make_unique<Putting>(scene); };
  return run_debugger(argc, argv, {{course(), make, "Roll the ball into the hole."}});
}
