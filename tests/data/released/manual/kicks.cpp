// Every name that the first release's manual gives for a game inside the debugger.
#include <tickscope/debugger.h>
using namespace tickscope;

class Kicks : public Game {
 public:
  explicit Kicks(const Scene& scene) : random_(scene.seed) {}

 private:
  void observe(const Frame& frame) override { frame_ = frame; }

  bool apply(const Action& action, Stage& stage) override {
    World& world = stage.world;
    if (action.verb == "motor") world.drive(JointId{1}, true, 1, 10);
    if (action.verb != "kick") return false;
    const Params& params = action.params;
    if (params.number("power") < params.number_or("least", 0) || params.flag_or("foul", false))
      throw InputError(params.text_or("why", "too weak"));
    world.apply_impulse(action.body(), params.vec2("way"));
    stage.notes.push_back(Mark{.tick = stage.frame.tick, .text = "kick", .simulated = true});
    stage.notes.push_back(Shot{.id = ShotId{1}, .tick = stage.frame.tick, .shooter = action.body(), .direction = {1, 0}, .range = 5});
    return true;
  }

  void update(Stage& stage) override {
    World& world = stage.world;
    if (!world.has(ball)) return;
    world.apply_force(ball, world.gravity() * -world.mass(ball));
    world.apply_torque(ball, static_cast<float>(random_.between(-1, 1)));
    if (stage.frame.tick != Tick{5} || !world.contacts().empty()) return;
    BodyDef twin = world.def(ball);
    world.redefine(twin);
    twin.id = BodyId{2};
    world.spawn(twin);
    world.teleport(twin.id, world.state(ball).pose);
    world.set_velocity(twin.id, {1, 0}, 0);
    world.despawn(twin.id);
    world.set_gravity({0, -5});
  }

  std::uint64_t hash() const override { return hash_value(random_.state(), 0); }
  GameState save() const override { return GameState{std::any(random_), sizeof random_}; }
  void restore(const GameState& state) override { random_ = std::any_cast<Random>(state.value); }
  std::vector<BodyId> players() const override { return {ball}; }
  PlayerView view_of(BodyId player) const override { return {frame_, {{player, 1}}, "Kick it."}; }

  static constexpr BodyId ball{1};
  Random random_;
  Frame frame_;
};

int main(int argc, char** argv) {
  const Scene scene{.game = {.name = "kicks", .version = 1},
                    .bodies = {{.id = BodyId{1}, .kind = BodyKind::dynamic, .shapes = {Shape::circle(0.5f)}}}};
  return run_debugger(argc, argv, {{scene, [](const Scene& given) { return std::make_unique<Kicks>(given); }, "Kick a ball."}});
}
