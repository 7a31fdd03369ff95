// Opens a match: a folder of logs, several files, a match file, or one recording.
#pragma once

#include "engine/store/match/collected.h"
#include "engine/store/match/match.h"
#include "tickscope/model/error.h"

namespace tickscope {

bool is_log(const std::filesystem::path& path);
/// The files directly in the folder that are logs, by name, but for those that a collector has replaced.
/// Throws InputError for more than the limit of peers.
std::vector<std::filesystem::path> logs_in(const std::filesystem::path& folder, Warnings& warnings);
std::vector<std::filesystem::path> logs_among(const std::filesystem::path& folder, const FileNames& names,
                                              Warnings& warnings);

/// `run` picks a run in each log that has several; see ReadOptions. Where a collector has replaced logs, it
/// picks one of `runs_in_folder`.
Match open_match(const std::filesystem::path& path, Warnings& warnings, Progress& progress,
                 std::optional<std::size_t> run = {});
Match open_match(const std::shared_ptr<const File>& file, Warnings& warnings, Progress& progress,
                 std::optional<std::size_t> run = {});
/// Each recording is named by its path.
Match open_logs(const std::string& name, std::span<const std::filesystem::path> paths, Warnings& warnings,
                Progress& progress, std::optional<std::size_t> run = {});

/// As `join_logs`, but a log that a collector put with the wrong match is left out, with a warning.
Match join_folder(const std::string& folder, std::vector<Recording> logs, Warnings& warnings,
                  Progress& progress, bool growing = false);

inline bool is_folder(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::is_directory(path, error);
}

}  // namespace tickscope
