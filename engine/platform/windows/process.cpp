#include "engine/platform/process.h"

#include <cstdlib>

#include "engine/platform/windows/win32.h"

namespace tickscope {
namespace {

/// As the C runtime takes it apart again: backslashes are doubled only before a quote.
std::string as_argument(const std::string& word) {
  if (!word.empty() && word.find_first_of(" \t\"") == std::string::npos) return word;
  std::string text = "\"";
  std::size_t slashes = 0;
  for (const char c : word) {
    if (c == '"') text.append(slashes + 1, '\\');
    slashes = c == '\\' ? slashes + 1 : 0;
    text += c;
  }
  return text.append(slashes, '\\') + '"';
}

/// Windows itself would also look in the current folder, which may be one that a player sent.
std::wstring find_on_path(const std::string& name) {
  const wchar_t* path = _wgetenv(L"PATH");
  std::wstring found(32'768, 0);
  found.resize(path == nullptr
                   ? 0
                   : SearchPathW(path, wide_text(name).c_str(), L".exe", 32'768, found.data(), nullptr));
  return found;
}

}  // namespace

std::uint64_t process_id() { return GetCurrentProcessId(); }

ProgramEnd run_program(std::vector<std::string> words, const std::filesystem::path& folder,
                       const std::string& log, const std::function<void()>& waiting) {
  const std::wstring program = find_on_path(words.at(0));
  std::wstring line;
  for (const std::string& word : words) line += wide_text(as_argument(word) + ' ');
  const Handle errors = open_handle(folder / log, GENERIC_WRITE, OPEN_ALWAYS);
  SetHandleInformation(errors.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  STARTUPINFOW start{.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdError = errors.get()};
  PROCESS_INFORMATION started{};
  if (program.empty() || CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                                        CREATE_NO_WINDOW, nullptr, folder.c_str(), &start, &started) == 0)
    return ProgramEnd::not_started;

  const Handle child(started.hProcess);
  CloseHandle(started.hThread);
  try {
    while (WaitForSingleObject(child.get(), 20) == WAIT_TIMEOUT) waiting();
  } catch (...) {
    TerminateProcess(child.get(), 1);
    WaitForSingleObject(child.get(), INFINITE);
    throw;
  }
  DWORD status = 1;
  GetExitCodeProcess(child.get(), &status);
  return status == 0 ? ProgramEnd::succeeded : ProgramEnd::failed;
}

}  // namespace tickscope
