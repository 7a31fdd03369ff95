#include "engine/platform/paths.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "engine/platform/windows/win32.h"

namespace tickscope {
namespace fs = std::filesystem;
namespace {

/// For the calls that give the length that they need when the buffer is too short. Empty if it fails.
template <class Call>
std::wstring text_from(const Call& call) {
  std::wstring text(call(nullptr, 0), 0);
  text.resize(std::min<std::size_t>(call(text.data(), static_cast<DWORD>(text.size())), text.size()));
  return text;
}

bool move_over(const fs::path& from, const fs::path& to) {
  return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
}

/// Only NTFS, since Windows 10, replaces an open file in one step.
bool move_over_open_file(const fs::path& from, const fs::path& to) {
  constexpr auto rename_with_flags = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);  // FileRenameInfoEx
  constexpr DWORD replace_as_posix_does = 3;
  const std::wstring name = whole_path(to).native();
  const std::size_t name_bytes = name.size() * sizeof(wchar_t);
  std::vector<std::byte> request(sizeof(FILE_RENAME_INFO) + name_bytes);
  const auto length = static_cast<DWORD>(name_bytes);
  std::memcpy(request.data(), &replace_as_posix_does, sizeof(DWORD));
  std::memcpy(request.data() + offsetof(FILE_RENAME_INFO, FileNameLength), &length, sizeof length);
  std::memcpy(request.data() + offsetof(FILE_RENAME_INFO, FileName), name.data(), name_bytes);
  return SetFileInformationByHandle(open_handle(from, DELETE).get(), rename_with_flags, request.data(),
                                    static_cast<DWORD>(request.size())) != 0;
}

/// Elsewhere an open file must give up its name first. A crash in between leaves both files whole.
bool move_after_setting_aside(const fs::path& from, const fs::path& to) {
  const fs::path aside = fs::path(to) += ".old-" + random_suffix();
  if (!move_over(to, aside)) return false;
  const bool moved = move_over(from, to);
  const DWORD why = GetLastError();
  moved ? DeleteFileW(aside.c_str()) : move_over(aside, to);
  SetLastError(why);
  return moved;
}

}  // namespace

// libstdc++'s own functions drop one of the two slashes of \\server\share.
fs::path whole_path(const fs::path& path) {
  const std::wstring whole = text_from(
      [&](wchar_t* text, DWORD size) { return GetFullPathNameW(path.c_str(), size, text, nullptr); });
  return whole.empty() ? path : fs::path(whole);
}

fs::path real_path(const fs::path& path) {
  const Handle file = open_to_examine(path);
  const std::wstring real = text_from(
      [&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(file.get(), text, size, 0); });
  if (real.starts_with(LR"(\\?\UNC\)")) return L'\\' + real.substr(7);
  return real.starts_with(LR"(\\?\)") ? fs::path(real.substr(4)) : whole_path(path);
}

void rename_file(const fs::path& from, const fs::path& to) {
  const auto attempt = [&] {
    if (move_over(from, to)) return true;
    const DWORD why = GetLastError();
    const bool in_use = why == ERROR_ACCESS_DENIED || why == ERROR_SHARING_VIOLATION;
    std::error_code ignored;
    if (in_use && fs::is_regular_file(to, ignored))
      return move_over_open_file(from, to) || move_after_setting_aside(from, to);
    SetLastError(why);
    return false;
  };
  if (patiently(attempt)) return;
  const std::error_code why = last_error();
  fail_on_file(to.string(), "write", why);
}

std::string program_name(const fs::path& path) { return path.stem().string(); }

std::string as_file_name(std::string text) {
  const auto forbidden = [](char c) {
    return static_cast<unsigned char>(c) < ' ' ||
           std::string_view(R"(<>:"/\|?*)").find(c) != std::string::npos;
  };
  std::ranges::replace_if(text, forbidden, '-');
  return text;
}

}  // namespace tickscope
