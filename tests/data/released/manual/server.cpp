// Every name that the first release's manual gives for the recorders and for lag compensation.
#include <tickscope/box2d.h>
#include <tickscope/box2d_frames.h>
#include <tickscope/lagcomp.h>
#include <tickscope/recorder.h>
using namespace tickscope;

bool with_box2d() {
  b2World world({0, -10});
  b2BodyDef def;
  def.type = b2_dynamicBody;
  b2CircleShape circle;
  circle.m_radius = 0.5f;
  b2Body* red = world.CreateBody(&def);
  def.position = {5, 0};
  b2Body* blue = world.CreateBody(&def);
  red->CreateFixture(&circle, 1);
  b2Fixture* head = blue->CreateFixture(&circle, 1);

  const Policy policy{.time = TimeSource::full_rtt, .max_rewind_ms = 400, .history_ms = 900, .tolerance_ms = 100, .offset_ms = 0};
  double now_ms = 0;
  Box2dRecorder rec(world, "box2d.tickrec",
                    {.tick_hz = 30, .units_per_meter = 1, .y_down = false, .policy = policy, .contacts = true,
                     .keep_seconds = 0, .most_queued_bytes = 1 << 20, .wait_for_disk = true,
                     .on_problem = [](const std::string&) {}},
                    [&] { return now_ms; });
  Box2dFrames frames(world, 0);
  History history(policy);
  rec.name(red, "Red");
  rec.describe(blue, {.name = "Blue", .team = {"blue"}, .rewind = true});
  rec.part(head, "head");
  frames.name(red, "Red");
  world.Step(1.0f / 30, 8, 3);
  now_ms += 33;
  rec.teleport(red);
  history.push(rec.step());
  frames.step(now_ms);
  rec.input(Action{"jump"}.with("body", rec.id(red)).with("power", 2.0).with("high", true)
                .with("style", std::string("flip")).with("aim", Vec2{1, 0}));
  Shot shot{.shooter = rec.id(red), .origin = {0, 0}, .direction = {1, 0}, .range = 50,
            .rtt_ms = 150, .interp_ms = 100, .view_ms = 0,
            .client = ShotSide{.hit = rec.id(blue), .poses = {{rec.id(blue), {{{5, 0}, 0}}}}},
            .server = ShotSide{.hit = std::nullopt, .used_ms = 0}};
  const Judgement verdict = history.judge(shot);
  shot.server = verdict.server_side();
  const ShotId id = rec.shot(shot);
  rec.mark("text");
  rec.value("health", 75);
  const bool judged = verdict.hit && verdict.hit->body == frames.id(blue) && verdict.hit->shape->part == "head" &&
                      verdict.hit->point.x > 4 && verdict.rewind.clamped() &&
                      verdict.rewind.requested_ms < verdict.rewind.used_ms && rec.frame().tick == Tick{1};
  rec.despawn(blue);
  world.DestroyBody(blue);
  return judged && id == ShotId{1} && rec.close() && rec.error().empty();
}

bool with_another_engine() {
  Recorder rec("unused.tickrec", {.keep_seconds = 30});
  const BodyId red{1};
  const BodyId blue{2};
  FrameBuilder frames;
  History history;
  frames.spawn({.id = red, .name = "red", .kind = BodyKind::dynamic, .shapes = {Shape::box({1, 1})}});
  frames.spawn({.id = blue, .kind = BodyKind::dynamic, .shapes = {Shape::circle(0.3F)}});
  frames.spawn({.id = BodyId{3}, .kind = BodyKind::fixed, .shapes = {Shape::polygon({{0, 5}, {1, 5}, {0, 6}})}});
  for (int tick = 0; tick <= 30; ++tick) {
    frames.begin(Tick{tick}, tick * 10.0);
    frames.move(blue, {.position = {10, 0.1F * (tick - 10)}});
    frames.move(red, {{0, 0}, 0}, {0, 0}, 0);
    if (tick == 20) frames.reshape(red, {Shape::circle(0.5f)});
    if (tick == 21) frames.teleport(red);
    if (tick == 22) frames.despawn(BodyId{3});
    history.push(frames.frame());
    rec.write(frames.frame());
  }
  const Judgement verdict = history.judge(
      {.shooter = red, .origin = {0, 0}, .direction = {1, 0}, .range = 50, .rtt_ms = 100, .interp_ms = 100});
  rec.save("flight.tickrec");
  try {
    frames.despawn(BodyId{9});
  } catch (const InputError&) {
    return verdict.hit->distance > 9.6 && verdict.hit->distance < 9.8 && verdict.rewind.used_ms == 100 && rec.close();
  }
  return false;
}

int main() { return with_box2d() && with_another_engine() ? 0 : 1; }
