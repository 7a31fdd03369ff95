// What the Windows files share.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <optional>
#include <utility>

#include "engine/platform/file.h"

namespace tickscope {

// NOLINTNEXTLINE(performance-no-int-to-ptr): a handle is a number.
inline HANDLE handle_of(SystemHandle handle) { return reinterpret_cast<HANDLE>(handle); }

/// Closes its handle. It is false if the call that gave the handle failed.
class Handle {
 public:
  explicit Handle(HANDLE handle) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
  Handle(Handle&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Handle() {
    if (handle_ != nullptr) CloseHandle(handle_);
  }

  explicit operator bool() const { return handle_ != nullptr; }
  HANDLE get() const { return handle_; }
  SystemHandle release() { return reinterpret_cast<SystemHandle>(std::exchange(handle_, nullptr)); }

 private:
  HANDLE handle_;
};

/// Others may go on reading, writing, renaming and deleting the file.
inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

Handle open_handle(const std::filesystem::path& path, DWORD access, DWORD disposition = OPEN_EXISTING,
                   DWORD flags = 0, DWORD share = share_all);
/// Of a file or a folder. It gives no access, so no program's sharing mode is in its way.
Handle open_to_examine(const std::filesystem::path& path, DWORD flags = 0);
std::optional<FileStamp> stamp_of(HANDLE file);

/// Locks a byte far past the file's end, since Windows keeps readers out of locked bytes. False only if
/// another handle's lock is in the way.
bool try_to_lock(HANDLE file, bool alone);

/// In the same words as on other systems, where they have the same error.
std::error_code error_of_code(DWORD code);
inline std::error_code last_error() { return error_of_code(GetLastError()); }

/// Whether to try again after a sharing violation. It waits a little first.
bool is_worth_another_try(int tries);

/// For what a virus scanner or another program may hinder for a moment.
template <class Attempt>
auto patiently(const Attempt& attempt) {
  for (int tries = 1;; ++tries) {
    auto result = attempt();
    if (result || GetLastError() != ERROR_SHARING_VIOLATION || !is_worth_another_try(tries)) return result;
  }
}

std::wstring wide_text(const std::string& utf8);
/// Letters and digits for a name that nothing else has.
std::string random_suffix();

}  // namespace tickscope
