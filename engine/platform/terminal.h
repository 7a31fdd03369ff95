// What a command needs to know of the terminal that it prints to.
#pragma once

#include <string>

namespace tickscope {

/// Call before printing. On Windows, a program that opens no console of its own must join its parent's.
void join_terminal();
/// As after a double click on Windows.
bool errors_go_nowhere();
/// Whether standard error is shown to a person, and not sent to a file or a pipe.
bool errors_go_to_terminal();
/// Of UTF-8 text, in columns: a Chinese letter takes two, and a combining accent none.
std::size_t terminal_width(const std::string& text);

}  // namespace tickscope
