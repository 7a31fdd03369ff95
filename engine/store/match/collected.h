// The index that `tickscope collect` keeps in its folder: whose log each file is, and which it replaced.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace tickscope {

/// It is hidden, so it is never taken for a log.
constexpr const char* collect_index_name = ".tickscope-collect";

struct ReplacedLog {
  std::string file;
  /// Set for a log that the collector did not write. A game may write that one again, and it then counts
  /// again.
  std::optional<std::uint64_t> bytes{};
};

/// One line of the index.
struct CollectEntry {
  std::string file;
  std::string peer{};
  std::string run{};  ///< Empty if the entry only says more about a file that has begun.
  std::vector<ReplacedLog> replaces{};
  /// Logs that began before this one, and yet belong with it and not with those that it replaces.
  std::vector<std::string> brings{};

  std::string line() const;
};

/// Empty if the folder has no index. A line that a crash has torn is passed over.
std::vector<CollectEntry> read_collect_index(const std::filesystem::path& folder);

using FileNames = std::set<std::string>;

/// The files of each run of the folder's match, oldest first. A run ends whenever a log is replaced, so a
/// file may be in several. A folder with no index has one run. Hidden files and backups are in none.
std::vector<FileNames> runs_in_folder(const std::filesystem::path& folder);

}  // namespace tickscope
