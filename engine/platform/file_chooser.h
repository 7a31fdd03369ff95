// The system's own dialog for choosing a file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tickscope {

struct FileRequest {
  std::string title;
  std::filesystem::path folder;
  std::string name;
  std::vector<std::string> extensions;  ///< With their dots. The first is added to a new name that has none.
  bool writes = false;
  bool may_be_missing = false;
  std::string folder_button;  ///< If set, a button with these words chooses a whole folder.
};

/// Where the system has none, the window draws its own.
bool has_file_chooser();
/// Waits for the user. Empty if they cancel.
std::optional<std::filesystem::path> choose_file(const FileRequest& request);

}  // namespace tickscope
