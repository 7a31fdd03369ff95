#include "app/load.h"

#include <fmt/core.h>

#include "app/console.h"
#include "engine/format/scene/scene_file.h"
#include "engine/sim/replay.h"
#include "engine/store/marks_file.h"
#include "engine/store/open.h"

namespace tickscope {
namespace {

template <class Work>
auto with_console(const std::string& label, Work&& work) {
  Warnings warnings;
  auto result = [&] {
    ConsoleProgress progress(label);
    return work(warnings, progress);
  }();
  print_warnings(warnings);
  return result;
}

}  // namespace

Recording load_unchecked(const std::shared_ptr<const File>& file) {
  return with_console("Reading " + file->name(), [&](Warnings& warnings, Progress& progress) {
    return open_recording(file, warnings, progress);
  });
}

std::vector<TickRange> check_for_gaps(const Recording& recording) {
  return with_console("Checking " + recording.name(), [&](Warnings& warnings, Progress& progress) {
    std::vector<TickRange> gaps = recording.find_gaps(&progress);
    if (!gaps.empty())
      warnings.push_back(fmt::format("{}: the file is damaged at {}", recording.name(), describe_gaps(gaps)));
    return gaps;
  });
}

Recording load_recording(const std::string& path) {
  Recording recording = load_unchecked(File::open(path));
  check_for_gaps(recording);
  return recording;
}

MarkEdits load_marks_beside(const File& file) {
  Warnings warnings;
  MarkEdits edits = marks_beside(file.name(), file, warnings).edits;
  print_warnings(warnings);
  return edits;
}

Recording load_frames(const Recording& stored, const Catalog& games) {
  return with_console("Simulating " + stored.name(), [&](Warnings& warnings, Progress& progress) {
    return with_frames(stored, games.factory(), warnings, progress);
  });
}

Recording load_frames(const std::string& path, const Catalog& games) {
  return load_frames(load_recording(path), games);
}

std::shared_ptr<File> open_unless_bundled(const std::string& path_or_name, const Catalog& games) {
  const std::filesystem::path path = path_or_name;
  std::error_code error;
  if (std::filesystem::exists(path, error) && !std::filesystem::is_directory(path, error))
    return File::open(path);
  std::string names;
  for (const BundledScene& bundled : games.scenes()) {
    if (bundled.name == path_or_name) return nullptr;
    names.append(names.empty() ? "" : ", ").append(bundled.name);
  }
  if (path.has_parent_path() || path.has_extension() || std::filesystem::exists(path, error))
    return File::open(path);  // It says why it cannot.
  throw InputError(fmt::format("{}: no such file, and not a bundled scene ({})", path_or_name, names));
}

Scene load_scene(const std::shared_ptr<const File>& file, const std::string& name, const Catalog& games) {
  if (!file) return games.scene(name).value();
  Scene scene = with_console("Reading " + file->name(),
                             [&](Warnings& warnings, Progress&) { return read_scene(file, warnings); });
  located(file->name(), [&] { const Simulation check(scene, games.factory()); });
  return scene;
}

Scene load_scene(const std::string& path_or_name, const Catalog& games) {
  return load_scene(open_unless_bundled(path_or_name, games), path_or_name, games);
}

Shot shot_by_id(const Recording& recording, std::int64_t id) {
  Notes notes = Notes::of(recording);
  for (Shot& shot : notes.shots) {
    if (raw(shot.id) == id) return std::move(shot);
  }
  throw InputError(
      fmt::format("{}: there is no shot {}; `tickscope shots` lists them", recording.name(), id));
}

Tick checked_tick(const Recording& recording, std::int64_t tick) {
  const TickRange range = recording.ticks();
  if (!range.contains(Tick{tick}))
    throw InputError(fmt::format("{}: there is no tick {}; the recording runs from {} to {}",
                                 recording.name(), tick, range.first, range.last));
  return Tick{tick};
}

}  // namespace tickscope
