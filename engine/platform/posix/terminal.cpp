#include "engine/platform/terminal.h"

#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <cwchar>

namespace tickscope {

void join_terminal() {}

bool errors_go_nowhere() { return false; }

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

std::size_t terminal_width(const std::string& text) {
  // The program's own locale stays "C", which knows only ASCII.
  static auto* const utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  auto* const before = uselocale(utf8);
  std::wstring letters(text.size(), 0);
  const std::size_t count = std::mbstowcs(letters.data(), text.c_str(), letters.size());
  const int width = count <= letters.size() ? wcswidth(letters.data(), count) : -1;
  uselocale(before);
  return width >= 0 ? width : std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace tickscope
