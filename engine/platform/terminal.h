// What a command needs to know of the terminal that it prints to.
#pragma once

#include <string>

namespace tickscope {

/// Whether standard error is shown to a person, and not sent to a file or a pipe.
bool errors_go_to_terminal();
/// Of UTF-8 text, in columns: a Chinese letter takes two, and a combining accent none.
std::size_t terminal_width(const std::string& text);

}  // namespace tickscope
