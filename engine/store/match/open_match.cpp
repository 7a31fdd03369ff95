#include "engine/store/match/open_match.h"

#include <fmt/core.h>

#include <numeric>

#include "engine/format/jsonl/reader.h"
#include "engine/format/scene/scene_file.h"
#include "engine/format/text/unpack.h"
#include "engine/model/limits.h"
#include "engine/platform/tasks.h"
#include "engine/store/match/join.h"
#include "engine/store/match/match_file.h"
#include "engine/store/open.h"

namespace tickscope {
namespace fs = std::filesystem;
namespace {

enum class Content : std::uint8_t { log, match, other };

Content content_of(const std::shared_ptr<const File>& file) {
  const auto start = tickrec::looks_like_tickrec(*file) ? file : unpack(file, limits::banner_bytes).file;
  if (tickrec::looks_like_tickrec(*start)) return is_match_file(*start) ? Content::match : Content::log;
  if (has_header(start)) return Content::log;
  return Content::other;
}

struct OpenedLog {
  std::optional<Recording> recording;
  Warnings warnings;
  std::exception_ptr failure;
  bool lacks_run = false;

  /// A client that joined only once has one run, whichever of the server's that goes with.
  void open(const fs::path& path, Progress& progress, std::optional<std::size_t> run) {
    std::shared_ptr<const File> file = File::open(path);
    if (tickrec::looks_like_tickrec(*file)) file = File::lasting(file, progress);  // It is read in place.
    try {
      recording = open_recording(file, warnings, progress, run);
    } catch (const NoSuchRun& missing) {
      lacks_run = true;
      warnings = {missing.what() + std::string(", so its last is taken")};
      recording = open_recording(file, warnings, progress);
    }
  }
};

/// A server's log may be as long as all the others together. If it came last, one core would be left with it.
std::vector<std::size_t> largest_first(std::span<const fs::path> paths) {
  std::vector<std::uintmax_t> sizes;
  sizes.reserve(paths.size());
  std::error_code ignored;  // Opening it will say what is wrong.
  for (const fs::path& path : paths) sizes.push_back(fs::file_size(path, ignored));
  std::vector<std::size_t> order(paths.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return sizes[index]; });
  return order;
}

/// Those after one that fails may be left unopened.
std::vector<OpenedLog> open_all(std::span<const fs::path> paths, Progress& progress,
                                std::optional<std::size_t> run) {
  const std::vector<std::size_t> order = largest_first(paths);
  std::vector<OpenedLog> logs(paths.size());
  std::atomic<std::size_t> failed = logs.size();
  run_tasks(logs.size(), progress, [&](const Task& task) {
    const std::size_t index = order[task.index];
    if (index > failed) return;
    OpenedLog& log = logs[index];
    try {
      log.open(paths[index], task.progress, run);
    } catch (const EmptyRecording& empty) {
      log.warnings.push_back(empty.what() + std::string(", so it is left out"));
    } catch (...) {
      // The logs before it still have their warnings to give, or an error that comes first.
      log.failure = std::current_exception();
      failed = index;
    }
  });
  return logs;
}

/// A collector has only the order of arrival to go by when it brings a log into the next match. The logs
/// tell.
void drop_wrongly_brought(const std::string& folder, std::vector<Recording>& logs, Warnings& warnings,
                          Progress& progress) {
  const auto find = [&](const std::string& file) {
    return std::ranges::find(logs, fs::path(file),
                             [](const Recording& log) { return fs::path(log.name()).filename(); });
  };
  for (const CollectEntry& entry : read_collect_index(folder)) {
    for (const std::string& file : entry.brings) {
      const auto starter = find(entry.file);
      const auto brought = find(file);
      if (starter == logs.end() || brought == logs.end() || starter == brought) continue;
      try {
        Warnings ignored;
        join_logs(folder, {*starter, *brought}, ignored, progress);
      } catch (const InputError&) {
        warnings.push_back(fmt::format("{}: it began before {} and does not fit it, so it is left out",
                                       brought->name(), entry.file));
        logs.erase(brought);
      }
    }
  }
}

}  // namespace

Match join_folder(const std::string& folder, std::vector<Recording> logs, Warnings& warnings,
                  Progress& progress, bool growing) {
  const std::size_t said = warnings.size();
  try {
    return join_logs(folder, logs, warnings, progress, growing);
  } catch (const InputError&) {
    Warnings dropped;
    drop_wrongly_brought(folder, logs, dropped, progress);
    if (dropped.empty()) throw;
    warnings.resize(said);
    warnings.insert(warnings.end(), dropped.begin(), dropped.end());
  }
  return join_logs(folder, std::move(logs), warnings, progress, growing);
}

bool is_log(const fs::path& path) { return content_of(File::open(path)) == Content::log; }

std::vector<fs::path> logs_in(const fs::path& folder, Warnings& warnings) {
  return logs_among(folder, runs_in_folder(folder).back(), warnings);
}

std::vector<fs::path> logs_among(const fs::path& folder, const FileNames& names, Warnings& warnings) {
  std::vector<fs::path> logs;
  for (const std::string& name : names) {
    const fs::path path = folder / name;
    if (!is_readable(path)) {
      warnings.push_back(path.string() + ": it may not be read, so it is passed over");
      continue;
    }
    const std::shared_ptr<const File> file = File::open(path);
    const Content content = content_of(file);
    if (content == Content::log) logs.push_back(path);
    check_peer_count(folder.string(), logs.size());
    if (content != Content::other ||
        !(name.ends_with(".jsonl") || name.find(".jsonl.") != std::string::npos) || name.ends_with(".marks"))
      continue;
    warnings.push_back(fmt::format("{}: {}, so it is passed over", path.string(),
                                   file->size() == 0 ? "it is empty" : "it has no Tickscope header"));
  }
  return logs;
}

Match open_logs(const std::string& name, std::span<const fs::path> paths, Warnings& warnings,
                Progress& progress, std::optional<std::size_t> run) {
  check_peer_count(name, paths.size());
  std::vector<Recording> recordings;
  std::vector<OpenedLog> logs = open_all(paths, progress, run);
  if (run && std::ranges::all_of(logs, [](const OpenedLog& log) { return log.lacks_run && !log.failure; }))
    throw InputError(fmt::format("{}: no log in it has a run {}", name, *run));
  for (OpenedLog& log : logs) {
    if (log.failure) std::rethrow_exception(log.failure);
    std::ranges::move(log.warnings, std::back_inserter(warnings));
    if (log.recording) recordings.push_back(std::move(*log.recording));
  }
  if (recordings.empty()) throw InputError(name + ": no log in it has a frame");
  return join_folder(name, std::move(recordings), warnings, progress);
}

Match open_match(const std::shared_ptr<const File>& file, Warnings& warnings, Progress& progress,
                 std::optional<std::size_t> run) {
  if (kind_of(file) != FileKind::tickrec) return Match::of(open_recording(file, warnings, progress, run));
  const auto binary = unpacked(file, warnings, progress);
  if (!is_match_file(*binary)) return Match::of(open_recording(binary, warnings, progress, run));
  if (run > 1) throw InputError(fmt::format("{}: there is no run {}; the file holds 1", file->name(), *run));
  return read_match_file(File::lasting(binary, progress), warnings);
}

Match open_match(const fs::path& path, Warnings& warnings, Progress& progress,
                 std::optional<std::size_t> run) {
  if (!is_folder(path)) return open_match(File::open(path), warnings, progress, run);
  std::vector<FileNames> runs = runs_in_folder(path);
  if (runs.size() > 1 && run) {
    if (*run > runs.size())
      throw InputError(fmt::format("{}: there is no run {}; it holds {}", path.string(), *run, runs.size()));
    runs = {runs.at(*run - 1)};
    run.reset();
  } else if (runs.size() > 1) {
    warnings.push_back(fmt::format(
        "{}: it holds {} runs, since a peer started again; this is the last, and --run N picks another",
        path.string(), runs.size()));
  }
  const std::vector<fs::path> logs = logs_among(path, runs.back(), warnings);
  if (logs.empty()) {
    throw InputError(path.string() +
                     ": this folder holds no logs; a match is a folder with a log from each "
                     "process, and the folders inside it are not searched");
  }
  return open_logs(path.string(), logs, warnings, progress, run);
}

}  // namespace tickscope
