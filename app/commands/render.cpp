#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/load.h"
#include "engine/model/limits.h"
#include "engine/platform/output_file.h"
#include "tickscope/model/error.h"
#include "ui/render/picture.h"

namespace tickscope::commands {
namespace {

class Render final : public Command {
 public:
  About about() const override {
    return {"render", "Draw a tick or a shot as a PNG, without a window",
            "tickscope render match.tickrec --shot 41 -o shot.png"};
  }

  void declare(Options& options) override {
    options.text("FILE", file_, "A recording");
    options.text("-o,--output", output_, "The .png to write");
    options.integer("--tick", tick_, 0, limits::tick, "The tick to draw (default: the last)");
    options.integer("--shot", shot_, 0, UINT32_MAX,
                    "The shot to draw, with its three views and its explanation");
    options.integer("--body", body_, 0, UINT32_MAX,
                    "With a tick: close in on this body and what is joined to it");
    options.integer("--width", width_, 64, 8192, "In pixels (default: 1280)");
    options.integer("--height", height_, 64, 8192, "In pixels (default: 720)");
    policy_.declare(options);
  }

  Exit run() override {
    if (extension_of(output_) != ".png") throw InputError(output_ + ": a picture's name must end in .png");
    if (shot_ && (tick_ || body_)) throw InputError("give --shot or else --tick and --body, not both");
    const Recording recording = load_frames(file_, games());
    ui::PictureSize size;
    size = {static_cast<int>(width_.value_or(size.width)), static_cast<int>(height_.value_or(size.height))};
    write_file(output_, shot_ ? draw_shot(recording, size) : draw_tick(recording, size));
    return Exit::fine;
  }

 private:
  std::string draw_shot(const Recording& recording, ui::PictureSize size) const {
    return ui::shot_picture(recording, shot_by_id(recording, *shot_), policy_.over(recording.header().policy),
                            size);
  }

  std::string draw_tick(const Recording& recording, ui::PictureSize size) const {
    const Tick tick = checked_tick(recording, tick_.value_or(raw(recording.ticks().last)));
    const auto body = body_ ? std::optional(static_cast<BodyId>(*body_)) : std::nullopt;
    if (body && recording.frame(tick).def_of(*body) == nullptr)
      throw InputError(fmt::format("{}: there is no body {} at tick {}", file_, *body, tick));
    return ui::frame_picture(recording, tick, size, body);
  }

  std::string file_;
  std::string output_;
  std::optional<std::int64_t> tick_, shot_, body_, width_, height_;
  PolicyFlags policy_;
};

}  // namespace

std::unique_ptr<Command> render() { return std::make_unique<Render>(); }

}  // namespace tickscope::commands
