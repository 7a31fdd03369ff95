// The session's time: live stepping, playback, seeking, and the frames to show.
#include <fmt/core.h>

#include "ui/model/session.h"

namespace tickscope::ui {
namespace {

/// A slow-motion second holds few ticks, so the writer's own rule is not enough to bound what a crash loses.
constexpr double flush_every_seconds = 0.5;
/// A world too heavy to keep up runs slow, and the window stays alive.
constexpr auto most_stepping_a_frame = std::chrono::milliseconds(50);

}  // namespace

TickRange Session::ticks() const {
  TickRange range = take().recording().ticks();
  if (live() != nullptr) range.last = live()->tick();
  return range;
}

void Session::update(double seconds) {
  attempt([&] { opening_.poll(); });
  attempt([&] { errand_.poll(); });
  update_following();
  if (!document_) return;
  attempt([&] { searching_.poll(); });
  if (running_live()) {
    run_live(seconds);
  } else if (playhead.playing() && take().ready()) {
    playhead.advance(seconds, ticks(), take().filling() || take().growing);
    if (at_tip()) playhead.play(0);
  }
  if (live() != nullptr && (!running_live() || unflushed_seconds_ >= flush_every_seconds)) {
    unflushed_seconds_ = 0;
    while_writing([&] { live()->flush(); });
  }
  attempt([&] { document_->update(); });
  attempt([&] {
    if (!running_live()) take().look_for_glitches();
    plots.update(document_->current());
    if (eyes_take_) eyes_take_->update();
    if (ghost_) ghost_->take()->update();
    if (ghost_) ghost_->update(document_->current(), running_live());
  });
  if (landing_) land();
  if (focus_ && focus_->policy != take().what_if())
    focus_.emplace(take().recording(), Shot(focus_->shot), take().what_if());
  attempt([&] { read_frames(); });
}

void Session::run_live(double seconds) {
  const auto deadline = std::chrono::steady_clock::now() + most_stepping_a_frame;
  for (int due = playhead.ticks_due(seconds);
       due > 0 && running_live() && std::chrono::steady_clock::now() < deadline; --due)
    step_live();
  unflushed_seconds_ += seconds;
}

void Session::step_live() {
  while_writing([&] {
    const Frame before = watches.empty() ? Frame{} : live()->server_frame();
    for (const Refusal& refusal : live()->step()) services_.say(Message::Level::warning, refusal.text());
    playhead.follow(live()->tick());
    if (!watches.empty()) check_watches(before);
  });
}

void Session::while_writing(const std::function<void()>& work) {
  try {
    work();
  } catch (const FileError& error) {
    document_->abandon_recording();
    playhead.seek(playhead.tick(), ticks());
    services_.say(
        Message::Level::error,
        fmt::format("The recording stopped at tick {}: {}. What was recorded can still be viewed and saved.",
                    ticks().last, error.what()));
  }
}

void Session::land() {
  const bool settled = !take().filling() && take().indexed();
  const std::vector<Verdict>& verdicts = take().decided().verdicts;
  const auto wanted = [&](const Verdict& verdict) {
    if (landing_->shot) return verdict.id == landing_->shot;
    // A dispute over a player tells more than one over a crate.
    return verdict.disputed() && (players_.empty() || std::ranges::count(players_, verdict.target) > 0);
  };
  if (landing_->shot || landing_->first_dispute) {
    const auto found = std::ranges::find_if(verdicts, wanted);
    if (found == verdicts.end() && !settled) return;
    if (found != verdicts.end()) {
      select_shot(found - verdicts.begin());
    } else if (landing_->shot) {
      services_.say(Message::Level::warning,
                    fmt::format("There is no shot {} in this recording.", *landing_->shot));
    }
  } else if (landing_->glitch) {
    if (!take().glitches()) return;
    const std::vector<Glitch>& glitches = take().glitches()->glitches;
    if (const auto found = std::ranges::find(glitches, landing_->glitch, &Glitch::kind);
        found != glitches.end())
      select_glitch(*found);
  } else if (const auto tick = landing_->tick) {
    if (!settled && (!take().ready() || *tick > ticks().last)) return;
    if (!ticks().contains(*tick))
      services_.say(Message::Level::warning,
                    fmt::format("There is no tick {}; the recording runs from {} to {}.", *tick,
                                ticks().first, ticks().last));
    seek(*tick);
  }
  landing_.reset();
}

void Session::read_frames() {
  const Tick tick = playhead.tick();
  if (at_tip()) {
    frame_ = live()->server_frame();
    players_view_ = running_live() && live()->player();
    picture_ = running_live() ? live()->picture(playhead.share()) : PlayerView{frame_};
    return;
  }
  // A branch that has not yet been simulated this far shows the last tick that it has.
  if (!take().filling() && take().ready()) playhead.follow(std::clamp(tick, ticks().first, ticks().last));
  take().recording().read(tick, wants_contacts ? Detail::contacts : Detail::bodies, frame_);
  players_view_ = eyes_take_ && eyes_take_->ready() && eyes_take_->recording().ticks().contains(tick);
  const Recording& shown = players_view_ ? eyes_take_->recording() : take().recording();
  picture_ = {std::move(picture_.frame)};
  if (players_view_) {
    shown.read(tick, Detail::bodies, picture_.frame);
  } else {
    picture_.frame = frame_;
  }
  if (!playhead.playing() && playhead.share() == 0) return;
  shown.read(playhead.next(), Detail::bodies, next_frame_);
  picture_.frame = blend(std::move(picture_.frame), next_frame_, playhead.share());
}

void Session::seek(Tick tick) {
  landing_.reset();
  playhead.seek(tick, ticks());
}

double Session::time_ms() const {
  const double from_ms = take().recording().time_ms(playhead.tick());
  return from_ms + playhead.share() * (take().recording().time_ms(playhead.next()) - from_ms);
}

void Session::go_to(ShotMoment moment) {
  const TickPlace place = focus_->place_of(take().recording(), moment);
  landing_.reset();
  playhead.seek(place.tick, ticks(), place.share);
}

bool Session::is_at(ShotMoment moment) const {
  return focus_ && !playhead.playing() &&
         focus_->place_of(take().recording(), moment) == TickPlace{playhead.tick(), playhead.share()};
}

bool Session::within_shot() const {
  return focus_ && focus_->stretch(take().recording()).contains(playhead.tick());
}

void Session::step(int ticks) {
  // From between two ticks, the first step back is to the earlier of them.
  if (ticks < 0 && !playhead.playing() && playhead.share() > 0) ++ticks;
  for (; ticks > 0 && at_tip(); --ticks) step_live();
  seek(playhead.tick() + ticks);
}

void Session::toggle_play(int direction) {
  if (playhead.playing() && (direction == playhead.direction() || direction == 0)) {
    playhead.play(0);
    return;
  }
  if (direction == 0) direction = 1;
  const TickRange range = ticks();
  const bool growing = live() != nullptr || take().filling() || take().growing;
  if (direction > 0 && playhead.tick() == range.last && !growing) playhead.follow(range.first);
  if (direction < 0 && playhead.tick() == range.first) playhead.follow(range.last);
  playhead.play(direction);
}

void Session::jump_to_event(int direction) {
  const Notes& notes = take().notes();
  const Tick now = playhead.tick();
  // Shots that share a tick are stepped through one by one.
  if (focus_ && focus_->shot.tick == now) {
    const std::size_t next =
        std::ranges::find(notes.shots, focus_->shot.id, &Shot::id) - notes.shots.begin() + direction;
    if (next < notes.shots.size() && notes.shots[next].tick == now) {
      select_shot(next);
      return;
    }
  }
  std::optional<Tick> best;
  std::optional<std::size_t> best_shot;
  const auto consider = [&](Tick tick, std::optional<std::size_t> shot) {
    if ((tick - now) * direction <= 0 || (best && (*best - tick) * direction < (direction > 0 ? 1 : 0)))
      return;
    best = tick;
    best_shot = shot;
  };
  for (std::size_t i = 0; i < notes.shots.size(); ++i) consider(notes.shots[i].tick, i);
  for (const Mark& mark : take().marks().all()) {
    if (mark.tick != best) consider(mark.tick, std::nullopt);
  }
  const Glitch* best_glitch = nullptr;
  for (std::size_t i = 0; take().glitches() && i < take().glitches()->glitches.size(); ++i) {
    const Glitch& glitch = take().glitches()->glitches[i];
    if (glitch.tick != best) consider(glitch.tick, std::nullopt);
    if (glitch.tick == best) best_glitch = &glitch;
  }
  if (notes.shots.empty()) {
    for (const auto& entry : notes.inputs.by_tick()) consider(entry.first, std::nullopt);
  }
  if (best_shot) {
    select_shot(*best_shot);
  } else if (best_glitch != nullptr && best_glitch->tick == best) {
    select_glitch(*best_glitch);
  } else if (best) {
    seek(*best);
  }
}

}  // namespace tickscope::ui
