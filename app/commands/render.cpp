#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/load.h"
#include "engine/analysis/shots/inference/theory.h"
#include "engine/analysis/shots/join.h"
#include "engine/model/limits.h"
#include "engine/platform/output_file.h"
#include "tickscope/model/error.h"
#include "ui/render/match_picture.h"

namespace tickscope::commands {
namespace {

class Render final : public Command {
 public:
  About about() const override {
    return {"render", "Draw a tick or a shot as a PNG, without a window",
            "tickscope render match.tickrec --shot 41 -o shot.png"};
  }

  void declare(Options& options) override {
    options.text("FILE", file_, LogFlags::path_help);
    logs_.declare(options);
    options.text("-o,--output", output_, "The .png to write");
    options.integer("--tick", tick_, 0, limits::tick, "The tick to draw (default: the last)");
    options.text("--shot", shot_, "The shot to draw, with its three views and its explanation");
    options.text("--body", body_, "With a tick: close in on this body and what is joined to it");
    options.flag("--all-peers", all_peers_, "With a tick: every peer's screen at that moment, side by side");
    options.text("--ghost", ghost_, "With a tick: this peer's screen at that moment, as a ghost");
    options.repeated("--hide-layer", hidden_, "With a tick: leave this layer of the game's drawing out");
    options.integer("--width", width_, 64, 8192, "In pixels (default: 1280)");
    options.integer("--height", height_, 64, 8192, "In pixels (default: 720)");
    policy_.declare(options);
  }

  Exit run() override {
    if (extension_of(output_) != ".png") throw InputError(output_ + ": a picture's name must end in .png");
    if (shot_ && (tick_ || body_)) throw InputError("give --shot or else --tick and --body, not both");
    if ((shot_ ? 1 : 0) + (all_peers_ ? 1 : 0) + (ghost_ ? 1 : 0) > 1)
      throw InputError("give only one of --shot, --all-peers and --ghost");
    const Match match = logs_.unchecked(file_, games());
    ui::PictureSize size;
    size = {static_cast<int>(width_.value_or(size.width)), static_cast<int>(height_.value_or(size.height))};
    write_file(output_, shot_ ? draw_shot(match, size) : draw_tick(match, size));
    return Exit::fine;
  }

 private:
  std::string draw_shot(const Match& match, ui::PictureSize size) const {
    const Recording& recording = judge_of(match, logs_.peer()).recording;
    const std::vector<Shot> shots = logs_.shots(match);
    const Shot& shot = shot_by_id(shots, recording, *shot_);
    ConsoleProgress progress("Judging " + recording.name());
    const std::optional<Policy> policy = policy_.over(recording.header().policy);
    return ui::shot_picture(recording, shot, shots, policy, size,
                            policy ? nullptr : theory_of(recording, shots, progress));
  }

  std::string draw_tick(const Match& match, ui::PictureSize size) const {
    const MatchPeer& peer = match.peer(logs_.peer());
    const Recording& recording = peer.recording;
    const Tick tick = checked_tick(recording, tick_.value_or(raw(recording.ticks().last)));
    const auto body = body_ ? std::optional(body_by_id(recording, *body_)) : std::nullopt;
    if (body && recording.foreground(tick).def_of(*body) == nullptr)
      throw InputError(fmt::format("{}: there is no body {} at tick {}", file_, *body_, tick));
    for (const MatchPeer& other : match.peers) {
      const bool is_drawn = &other == &peer || all_peers_ || other.name == ghost_;
      if (const auto own = other.tick_with(peer, tick); own && is_drawn && match.peers.size() > 1)
        warn_if_lost(other.recording, *own);
    }
    // With every peer in the picture, the layer may be any one's.
    const LayerNames hidden =
        all_peers_ ? LayerNames(hidden_.begin(), hidden_.end()) : layers_named(recording, hidden_);
    if (all_peers_) return ui::screens_picture(match, peer, tick, size, body, hidden);
    if (ghost_) return ui::ghost_picture(peer, match.peer(ghost_), tick, size, body, hidden);
    return ui::frame_picture(recording, tick, size, body, hidden);
  }

  std::string file_;
  LogFlags logs_;
  std::string output_;
  std::optional<std::int64_t> tick_, width_, height_;
  std::optional<std::string> shot_, body_, ghost_;
  std::vector<std::string> hidden_;
  bool all_peers_ = false;
  PolicyFlags policy_;
};

}  // namespace

std::unique_ptr<Command> render() { return std::make_unique<Render>(); }

}  // namespace tickscope::commands
