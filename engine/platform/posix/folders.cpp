#include "engine/platform/folders.h"

#include <fmt/core.h>

#include <cstdlib>

#include "engine/platform/file.h"
#include "engine/platform/posix/posix.h"

namespace tickscope {

namespace fs = std::filesystem;
namespace {

fs::path xdg_folder(const char* variable, const char* fallback) {
  const char* chosen = std::getenv(variable);
  const auto home = home_folder();
  if (chosen != nullptr && chosen[0] == '/') return fs::path(chosen) / "tickscope";
  return (home && home->is_absolute() ? *home : fs::temp_directory_path()) / fallback / "tickscope";
}

}  // namespace

const char* temporary_folder_variable() { return "TMPDIR"; }

TemporaryFolder temporary_folder() {
  std::error_code error;
  const fs::path folder = fs::temp_directory_path(error);
  if (!error) return {folder};
  const char* chosen = std::getenv("TMPDIR");
  if (chosen == nullptr || *chosen == '\0') return {"/tmp"};
  return {"/tmp", fmt::format("the temporary folder {}, which TMPDIR names, cannot be used: {}; using /tmp",
                              chosen, error.message())};
}

std::optional<fs::path> home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr ? std::optional<fs::path>(home) : std::nullopt;
}

fs::path settings_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }

fs::path state_folder() { return xdg_folder("XDG_STATE_HOME", ".local/state"); }

fs::path make_folder_beside(const fs::path& output) {
  std::string pattern = fs::absolute(output).string() + ".partial-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) fail_on_file(output, "write", last_error());
  return pattern;
}

std::filesystem::path make_temporary_folder() {
  std::string path = temporary_folder().path / "tickscope-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) fail_on_file(temporary_folder().path, "write", last_error());
  return path;
}

}  // namespace tickscope
