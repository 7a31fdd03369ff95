#include "ui/model/recording/loaded_file.h"

#include <fmt/core.h>

#include "engine/platform/sharing.h"
#include "engine/store/match/match_file.h"
#include "engine/store/match/open_match.h"

namespace tickscope::ui {
namespace fs = std::filesystem;
namespace {

std::string marks_text(std::size_t count) { return count == 1 ? "1 mark" : fmt::format("{} marks", count); }

}  // namespace

LoadedFile LoadedFile::read(const fs::path& path, const std::shared_ptr<File>& file,
                            const UnsavedFolder& unsaved_folder, Warnings& warnings, Progress& progress,
                            std::optional<std::size_t> run, const OnFirstFrames& on_first_frames) {
  std::optional<Match> match;
  const auto open = [&](const std::shared_ptr<const File>& source) {
    if (on_first_frames) return open_recording(source, warnings, progress, run, on_first_frames);
    match = open_match(source, warnings, progress, run);
    Recording main = match->main().recording;
    if (match->lone) match.reset();
    return main;
  };
  if (std::error_code error; !fs::is_regular_file(path, error))
    return {.name = fs::path(file->name()).filename().string(), .recording = open(file), .match = match};
  const bool being_written = writers_of(path) == Writers::some;
  const bool binary = tickrec::looks_like_tickrec(*file);
  if (binary && !being_written && unsaved_folder.holds(path)) {
    file->claim();
    return {
        .name = path.filename().string(), .recording = open(file), .unsaved = {path, file}, .match = match};
  }
  // A game that starts again may write over the file in place. Opening JSON Lines makes a copy anyway, and no
  // game writes a match file.
  const FileVersion version = FileVersion::of(*file);
  const auto copy =
      binary && !is_match_file(*file) ? temporary_copy(*file, version.stamp.size, progress) : nullptr;
  std::shared_ptr<const File> source = copy ? copy : file;
  if (binary) source = File::lasting(source, progress);
  LoadedFile loaded = copied(path, *file, version, open(source), warnings);
  if (binary && !copy) loaded.read_in_place = file;
  loaded.being_written = being_written;
  loaded.match = std::move(match);
  // Marks are saved to a file's last run.
  if (run) loaded.saved.reset();
  if (run) loaded.read_in_place.reset();
  return loaded;
}

LoadedFile LoadedFile::read_logs(std::span<const fs::path> given, Warnings& warnings, Progress& progress,
                                 std::optional<std::size_t> run) {
  const bool whole_folder = given.size() == 1;
  const fs::path folder = whole_folder ? given[0] : given[0].parent_path();
  Warnings told_on_opening;
  const std::vector<fs::path> paths =
      whole_folder ? logs_in(folder, told_on_opening) : std::vector(given.begin(), given.end());
  std::map<fs::path, FileVersion> versions;
  for (const fs::path& path : paths) versions[path] = FileVersion::of(*File::open(path));
  Match match = whole_folder ? open_match(folder, warnings, progress, run)
                             : open_logs(folder.string(), paths, warnings, progress, run);

  const fs::path main = match.main().recording.name();
  LoadedFile loaded = copied(main, *File::open(main), versions[main], match.main().recording, warnings);
  if (run) loaded.saved.reset();
  loaded.name = whole_folder ? last_name_of(folder) + "/"
                             : fmt::format("{} logs of {}", paths.size(), last_name_of(folder));
  loaded.being_written = std::ranges::count(paths, Writers::some, writers_of) > 0;
  loaded.match = std::move(match);
  if (whole_folder) loaded.folder = folder;
  return loaded;
}

LoadedFile LoadedFile::copied(const fs::path& path, const File& file, const FileVersion& version,
                              Recording recording, Warnings& warnings) {
  MarksBeside beside = marks_beside(path, file, warnings);
  return {.name = path.filename().string(),
          .recording = std::move(recording),
          .saved = SavedFile{.path = path, .version = version, .beside = std::move(beside.edits)},
          .marks_of_other_runs = beside.of_other_runs};
}

void LoadedFile::announce(Services& services) const {
  if (!saved) return;
  const std::string marks_file = MarksFile::path_beside(saved->path).filename().string();
  if (being_written) {
    services.say(Message::Level::warning,
                 fmt::format("A program is still writing {}. This is what it held up to tick {}.", name,
                             recording.ticks().last),
                 FollowOffer{"Follow it", match ? saved->path.parent_path() : saved->path});
  }
  if (marks_of_other_runs > 0) {
    services.say(Message::Level::info,
                 fmt::format("Not shown: {} in {} that belonged to an earlier run at this path.",
                             marks_text(marks_of_other_runs), marks_file));
  }
  if (const MarkEdits& beside = saved->beside; !beside.empty()) {
    services.say(
        Message::Level::info,
        fmt::format("Showing {} from {}. Saving puts {} into the recording, once the game has finished it.",
                    beside.added.empty() ? "changes to the marks" : marks_text(beside.added.size()),
                    marks_file, beside.added.size() == 1 ? "it" : "them"));
  }
}

}  // namespace tickscope::ui
