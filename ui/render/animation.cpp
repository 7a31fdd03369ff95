#include "ui/render/animation.h"

#include <fmt/core.h>

#include "engine/platform/folders.h"
#include "engine/platform/output_file.h"
#include "engine/platform/process.h"
#include "engine/store/notes.h"
#include "tickscope/model/error.h"
#include "ui/render/framing.h"

namespace tickscope::ui {
namespace fs = std::filesystem;
namespace {

/// A GIF's delays are in hundredths of a second, so this rate plays true in one.
constexpr double frames_a_second = 25;
constexpr double held_seconds = 4;
constexpr double most_frames = 15'000;
constexpr PictureSize frame_size{960, 540};

/// Makes `name` in `folder` from the frames under it. False if ffmpeg is not installed.
bool encode(const fs::path& folder, const std::string& name, Progress& progress) {
  std::vector<std::string> words{
      "ffmpeg",         "-v", "error", "-nostdin", "-framerate", fmt::format("{}", frames_a_second), "-i",
      "frames/%05d.png"};
  const bool gif = name.ends_with(".gif");
  words.insert(words.end(),
               {gif ? "-filter_complex" : "-pix_fmt",
                gif ? "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none" : "yuv420p", name});
  // It runs inside the folder, so that no name of the user's is read as an option, a protocol or a pattern.
  const ProgramEnd end = run_program(std::move(words), folder, "log", [&] { progress.report(0.95, 1); });
  if (end == ProgramEnd::failed)
    throw FileError("ffmpeg failed: " + File::open(folder / "log")->read(0, 300));
  return end == ProgramEnd::succeeded;
}

}  // namespace

bool is_animation_name(const fs::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".gif" || extension == ".mp4" || extension == ".webm" || extension == ".png";
}

fs::path export_animation(const Recording& recording, TickRange range, const fs::path& path,
                          std::optional<Bounds> region, const std::optional<Shot>& held, Progress& progress,
                          const LayerNames& hidden, const std::shared_ptr<const Theory>& theory) {
  if (range.first > range.last)
    throw InputError(
        fmt::format("the range starts at tick {}, after its end at {}", range.first, range.last));
  const double start_ms = recording.time_ms(range.first);
  const double count =
      std::floor((recording.time_ms(range.last) - start_ms) / 1000 * frames_a_second + 1e-6) + 1;
  if (count > most_frames)
    throw InputError(fmt::format("{}: an animation may be at most ten minutes long; choose a shorter range",
                                 path.string()));
  if (!region) {
    region = overview_bounds(recording.frame(range.first));
    const Bounds at_end = overview_bounds(recording.frame(range.last));
    for (const Vec2 corner : {at_end.low, at_end.high}) {
      if (!at_end.empty()) region->add(corner);
    }
  }

  const PartialPath work([&] { return make_folder_beside(path); });
  fs::create_directory(work.path() / "frames");
  const Notes notes = Notes::of(recording);
  const FramePainter paint =
      frame_painter(recording, frame_size, *region, notes.shots, notes.game.drawings, hidden);
  int written = 0;
  const auto add = [&](const std::string& png) {
    File::create(work.path() / fmt::format("frames/{:05}.png", written++), path.string())->append(png);
  };
  bool holds = held && range.contains(held->tick);
  for (int i = 0; i < count; ++i) {
    progress.report(0.95 * i, count);
    const Tick tick = recording.tick_at(start_ms + i * 1000 / frames_a_second);
    add(paint(tick));
    if (!holds || (tick < held->tick && i + 1 < count)) continue;
    holds = false;
    const std::string png = shot_picture(recording, *held, notes.shots, std::nullopt, frame_size, theory);
    for (int again = 0; again < held_seconds * frames_a_second; ++again) add(png);
  }
  if (const std::string name = "out" + extension_of(path);
      name != "out.png" && encode(work.path(), name, progress)) {
    rename_file(work.path() / name, path);
    return path;
  }
  fs::path folder = path.parent_path() / (path.stem().string() + "-frames");
  for (int n = 2; fs::exists(folder); ++n)
    folder = path.parent_path() / fmt::format("{}-frames-{}", path.stem().string(), n);
  rename_file(work.path() / "frames", folder);
  return folder;
}

}  // namespace tickscope::ui
