#include "engine/platform/folders.h"

#include <fmt/core.h>

#include <array>
#include <cstdlib>

#include "engine/platform/paths.h"
#include "engine/platform/windows/win32.h"

namespace tickscope {
namespace fs = std::filesystem;
namespace {

std::optional<fs::path> folder_named_by(const wchar_t* variable) {
  const wchar_t* chosen = _wgetenv(variable);
  return chosen != nullptr && *chosen != 0 ? std::optional<fs::path>(chosen) : std::nullopt;
}

fs::path own_folder(const wchar_t* variable) {
  return folder_named_by(variable).value_or(temporary_folder().path) / "Tickscope";
}

fs::path make_new_folder(fs::path start, const fs::path& named) {
  start += random_suffix();
  if (CreateDirectoryW(start.c_str(), nullptr) != 0) return start;
  const std::error_code why = last_error();
  fail_on_file(named.string(), "write", why);
}

}  // namespace

const char* temporary_folder_variable() { return "TMP"; }

TemporaryFolder temporary_folder() {
  std::array<wchar_t, MAX_PATH + 1> name{};
  GetTempPathW(MAX_PATH + 1, name.data());
  const fs::path chosen = fs::path(name.data()).parent_path();
  std::error_code ignored;
  const std::optional<fs::path> local = folder_named_by(L"LOCALAPPDATA");
  if (fs::is_directory(chosen, ignored) || !local) return {chosen};
  const fs::path usual = *local / "Temp";
  fs::create_directory(usual, ignored);
  return {usual,
          fmt::format("the temporary folder {}, which TMP names, cannot be used: it is no folder; using {}",
                      chosen.string(), usual.string())};
}

std::optional<fs::path> home_folder() { return folder_named_by(L"USERPROFILE"); }

fs::path settings_folder() { return own_folder(L"APPDATA"); }

fs::path state_folder() { return own_folder(L"LOCALAPPDATA"); }

fs::path make_folder_beside(const fs::path& output) {
  return make_new_folder(whole_path(output) += ".partial-", output);
}

fs::path make_temporary_folder() {
  const fs::path folder = temporary_folder().path;
  return make_new_folder(folder / "tickscope-", folder);
}

}  // namespace tickscope
