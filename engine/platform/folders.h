// The folders that the system keeps for a user, and for working files.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace tickscope {

struct TemporaryFolder {
  std::filesystem::path path;
  std::string
      warning;  ///< Empty unless the user's choice is no folder, so that the usual one stands in for it.
};

TemporaryFolder temporary_folder();
/// The environment variable through which a user chooses it.
const char* temporary_folder_variable();
/// A new and empty one inside the temporary folder. Throws FileError.
std::filesystem::path make_temporary_folder();
std::optional<std::filesystem::path> home_folder();

// Tickscope's own two, which may not exist yet.
std::filesystem::path settings_folder();
/// For what is worth keeping between runs, and is no setting.
std::filesystem::path state_folder();

/// Makes a new folder named after `output`, in which to prepare it. Throws FileError, naming `output`.
std::filesystem::path make_folder_beside(const std::filesystem::path& output);

}  // namespace tickscope
