#include "engine/platform/windows/win32.h"

#include <fmt/core.h>

#include <atomic>
#include <random>

namespace tickscope {
namespace {

constexpr int code_of_file_in_use = 1;
constexpr int code_of_bad_name = 2;

/// For which the C library's errors have no words.
class WindowsErrors final : public std::error_category {
 public:
  const char* name() const noexcept override { return "Windows"; }
  std::string message(int code) const override {
    if (code == code_of_file_in_use) return "another program has it open and does not share it";
    return R"(a name may not have any of <>:"|?*, and a quoted path may not end in a backslash)";
  }
};

}  // namespace

Handle open_handle(const std::filesystem::path& path, DWORD access, DWORD disposition, DWORD flags,
                   DWORD share) {
  return Handle(CreateFileW(path.c_str(), access, share, nullptr, disposition, flags, nullptr));
}

Handle open_to_examine(const std::filesystem::path& path, DWORD flags) {
  return open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, flags | FILE_FLAG_BACKUP_SEMANTICS);
}

std::optional<FileStamp> stamp_of(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION info{};
  if (GetFileInformationByHandle(file, &info) == 0) return std::nullopt;
  const auto joined = [](DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; };
  // Windows counts tenths of a microsecond from 1601.
  constexpr std::uint64_t unix_epoch = 116'444'736'000'000'000;
  const FILETIME written = info.ftLastWriteTime;
  return FileStamp{
      info.dwVolumeSerialNumber, joined(info.nFileIndexHigh, info.nFileIndexLow),
      joined(info.nFileSizeHigh, info.nFileSizeLow),
      static_cast<std::int64_t>((joined(written.dwHighDateTime, written.dwLowDateTime) - unix_epoch) * 100)};
}

bool try_to_lock(HANDLE file, bool alone) {
  OVERLAPPED place{};
  place.OffsetHigh = 1 << 30;
  const DWORD flags = LOCKFILE_FAIL_IMMEDIATELY | (alone ? LOCKFILE_EXCLUSIVE_LOCK : 0);
  return LockFileEx(file, flags, 0, 1, 0, &place) != 0 || GetLastError() != ERROR_LOCK_VIOLATION;
}

std::error_code error_of_code(DWORD code) {
  static const auto& own = *new WindowsErrors;  // A game's recorder may be a global that fails as it goes.
  if (code == ERROR_SHARING_VIOLATION || code == ERROR_LOCK_VIOLATION) return {code_of_file_in_use, own};
  if (code == ERROR_INVALID_NAME) return {code_of_bad_name, own};
  if (code == ERROR_PATH_NOT_FOUND) return std::make_error_code(std::errc::no_such_file_or_directory);
  const std::error_code error(static_cast<int>(code), std::system_category());
  const std::error_condition usual = error.default_error_condition();
  return usual == std::errc::invalid_argument ? error : std::error_code(usual.value(), usual.category());
}

// Two seconds in all. The window looks at its file every second, and must not wait that long each time.
bool is_worth_another_try(int tries) {
  static std::atomic<ULONGLONG> impatient_until_ms = 0;
  if (tries < (GetTickCount64() < impatient_until_ms ? 5 : 200)) {
    Sleep(10);
    return true;
  }
  impatient_until_ms = GetTickCount64() + 3000;
  return false;
}

std::wstring wide_text(const std::string& utf8) {
  std::wstring wide(utf8.size(), 0);
  const auto size = static_cast<int>(utf8.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size));
  return wide;
}

std::string random_suffix() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

}  // namespace tickscope
