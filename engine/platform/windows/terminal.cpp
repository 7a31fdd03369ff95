#include "engine/platform/terminal.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <io.h>

#include <cstdio>
#include <vector>

#include "engine/platform/windows/win32.h"

namespace tickscope {
namespace {

HANDLE handle_behind(std::FILE* stream) {
  return _fileno(stream) < 0 ? nullptr : handle_of(_get_osfhandle(_fileno(stream)));
}

bool leads_anywhere(std::FILE* stream) { return GetFileType(handle_behind(stream)) != FILE_TYPE_UNKNOWN; }

}  // namespace

void join_terminal() {
  if (AttachConsole(ATTACH_PARENT_PROCESS) != 0) {
    if (!leads_anywhere(stdin)) std::freopen("CONIN$", "r", stdin);
    for (std::FILE* stream : {stdout, stderr}) {
      if (!leads_anywhere(stream)) std::freopen("CONOUT$", "w+", stream);
    }
  }
  // A pipe or a file gets the same bytes as on other systems.
  for (std::FILE* stream : {stdout, stderr}) {
    if (leads_anywhere(stream)) _setmode(_fileno(stream), _O_BINARY);
  }
  std::setvbuf(stderr, nullptr, _IONBF, 0);
}

bool errors_go_nowhere() { return !leads_anywhere(stderr); }

bool errors_go_to_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(handle_behind(stderr), &mode) != 0;
}

std::size_t terminal_width(const std::string& text) {
  // fmt knows which letters are wide, and pads by that.
  const std::size_t room = 2 * text.size() + 1;
  const std::size_t width = room - (fmt::formatted_size("{:{}}", text, room) - text.size());
  const std::wstring letters = wide_text(text);
  std::vector<WORD> kinds(letters.size());
  GetStringTypeW(CT_CTYPE3, letters.data(), static_cast<int>(letters.size()), kinds.data());
  // Windows also calls ^ and é non-spacing, but those have other kinds too.
  std::size_t accents = 0;
  for (std::size_t i = 0; i < letters.size(); ++i)
    accents += letters[i] >= 0x300 && (kinds[i] & (C3_NONSPACING | C3_ALPHA)) == C3_NONSPACING ? 1 : 0;
  return width - accents;
}

}  // namespace tickscope
