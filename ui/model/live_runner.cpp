#include "ui/model/live_runner.h"

#include <fmt/core.h>

#include <chrono>

namespace tickscope::ui {
namespace {

/// A slow-motion second holds few ticks, so the writer's own rule is not enough to bound what a crash loses.
constexpr double flush_every_seconds = 0.5;
/// A world too heavy to keep up runs slow, and the window stays alive.
constexpr auto most_stepping_a_frame = std::chrono::milliseconds(50);

}  // namespace

void LiveRunner::run(double seconds) {
  const auto deadline = std::chrono::steady_clock::now() + most_stepping_a_frame;
  for (int due = playhead_->ticks_due(seconds);
       due > 0 && running() && std::chrono::steady_clock::now() < deadline; --due)
    step();
  unflushed_seconds_ += seconds;
}

void LiveRunner::step() {
  while_writing([&] {
    LivePlay& play = *document_->live_play();
    if (before_step) before_step(play);
    for (const Refusal& refusal : play.step()) services_->say(Message::Level::warning, refusal.text());
    playhead_->follow(play.tick());
    if (after_step) after_step(play);
  });
}

void LiveRunner::flush() {
  if (document_->live_play() == nullptr || (running() && unflushed_seconds_ < flush_every_seconds)) return;
  unflushed_seconds_ = 0;
  while_writing([&] { document_->live_play()->flush(); });
}

void LiveRunner::stop() {
  playhead_->play(0);
  services_->attempt([&] { document_->stop_recording(); });
}

void LiveRunner::while_writing(const std::function<void()>& work) {
  try {
    work();
  } catch (const FileError& error) {
    document_->abandon_recording();
    playhead_->seek(playhead_->tick(), document_->ticks());
    services_->say(
        Message::Level::error,
        fmt::format("The recording stopped at tick {}: {}. What was recorded can still be viewed and saved.",
                    document_->ticks().last, error.what()));
  }
}

}  // namespace tickscope::ui
