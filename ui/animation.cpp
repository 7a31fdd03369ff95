#include "ui/animation.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "engine/io/output_file.h"
#include "engine/model/error.h"
#include "engine/timeline/notes.h"
#include "ui/model/framing.h"

namespace tickscope::ui {
namespace fs = std::filesystem;
namespace {

/// A GIF's delays are in hundredths of a second, so this rate plays true in one.
constexpr double frames_a_second = 25;
constexpr double held_seconds = 4;
constexpr double most_frames = 15'000;
constexpr PictureSize size{960, 540};

fs::path make_folder_beside(const fs::path& output) {
  std::string pattern = fs::absolute(output).string() + ".partial-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) fail_on_file(output, "write", errno);
  return pattern;
}

/// Makes `name` in `folder` from the frames under it. False if ffmpeg is not installed.
bool encode(const fs::path& folder, const std::string& name, Progress& progress) {
  std::vector<std::string> words{
      "ffmpeg",         "-v", "error", "-nostdin", "-framerate", fmt::format("{}", frames_a_second), "-i",
      "frames/%05d.png"};
  const bool gif = name.ends_with(".gif");
  words.insert(words.end(),
               {gif ? "-filter_complex" : "-pix_fmt",
                gif ? "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none" : "yuv420p", name});
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
  // It runs inside the folder, so that no name of the user's is read as an option, a protocol or a pattern.
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "log", O_WRONLY | O_CREAT, 0600);
  pid_t child = 0;
  const int error = posix_spawnp(&child, "ffmpeg", &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return false;

  int status = 0;
  try {
    for (; waitpid(child, &status, WNOHANG) == 0; std::this_thread::sleep_for(std::chrono::milliseconds(20)))
      progress.report(0.95, 1);
  } catch (const Cancelled&) {
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    throw;
  }
  if (status != 0) throw FileError("ffmpeg failed: " + File::open(folder / "log")->read(0, 300));
  return true;
}

}  // namespace

bool is_animation_name(const fs::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".gif" || extension == ".mp4" || extension == ".webm" || extension == ".png";
}

fs::path export_animation(const Recording& recording, TickRange range, const fs::path& path,
                          std::optional<Bounds> region, const std::optional<Shot>& held, Progress& progress) {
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
  const std::vector<Shot> shots = Notes::of(recording).shots;
  const FramePainter paint = frame_painter(recording, size, *region, shots);
  int written = 0;
  const auto add = [&](const std::string& png) {
    File::create(work.path() / fmt::format("frames/{:05}.png", written++), path)->append(png);
  };
  bool holds = held && range.contains(held->tick);
  for (int i = 0; i < count; ++i) {
    progress.report(0.95 * i, count);
    const Tick tick = recording.tick_at(start_ms + i * 1000 / frames_a_second);
    add(paint(tick));
    if (!holds || (tick < held->tick && i + 1 < count)) continue;
    holds = false;
    const std::string png = shot_picture(recording, *held, std::nullopt, size);
    for (int again = 0; again < held_seconds * frames_a_second; ++again) add(png);
  }
  if (const std::string name = "out" + extension_of(path);
      name != "out.png" && encode(work.path(), name, progress)) {
    fs::rename(work.path() / name, path);
    return path;
  }
  fs::path folder = path.parent_path() / (path.stem().string() + "-frames");
  for (int n = 2; fs::exists(folder); ++n)
    folder = path.parent_path() / fmt::format("{}-frames-{}", path.stem().string(), n);
  fs::rename(work.path() / "frames", folder);
  return folder;
}

}  // namespace tickscope::ui
