#include "app/console.h"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>

#include "engine/format/printable.h"
#include "engine/platform/terminal.h"

namespace tickscope {
namespace {

/// It never throws, since the terminal may have gone while a recording is still to be finished.
void print_aside(const std::string& text) {
  try {
    fmt::print(stderr, "{}", text);
  } catch (const std::system_error&) {
    return;
  }
}

bool is_numeric(const std::string& text) {
  return std::ranges::all_of(text, [](char c) {
    return (c >= '0' && c <= '9') || c == '+' || c == '-' || c == '.' || c == '%' || c == 'e';
  });
}

/// Most cells are numbers, which need no escaping and no measuring.
std::size_t width_of(const std::string& cell) {
  return is_numeric(cell) ? cell.size() : terminal_width(printable(cell));
}

}  // namespace

void print_line(std::string_view line) { fmt::print("{}\n", printable(line)); }

void print_json(const JsonWriter& json) { fmt::print("{}\n", printable_json(json.text())); }

void print_error(std::string_view message) { print_aside("tickscope: " + printable(message) + "\n"); }

void print_warnings(const Warnings& warnings) {
  for (const std::string& warning : warnings) print_error("warning: " + warning);
}

void print_table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths;
  std::vector<bool> numeric;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    numeric.resize(widths.size(), true);
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], width_of(row[i]));
      if (&row != rows.data() && !is_numeric(row[i])) numeric[i] = false;
    }
  }
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::size_t padding = widths[i] - width_of(row[i]);
      line.append(numeric[i] ? padding : 0, ' ').append(row[i]).append(numeric[i] ? 2 : padding + 2, ' ');
    }
    print_line(std::string_view(line).substr(0, line.find_last_not_of(' ') + 1));
  }
}

ConsoleProgress::ConsoleProgress(const std::string& label) {
  if (!errors_go_to_terminal()) return;
  printer_ = std::jthread([this, text = printable(label)](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    bool shown = false;
    while (!std::condition_variable_any().wait_for(lock, stop, std::chrono::milliseconds(300),
                                                   [&] { return stop.stop_requested(); })) {
      print_aside(fmt::format("\r{} {:3.0f}%", text, 100 * share()));
      shown = true;
    }
    if (shown) print_aside(fmt::format("\r{:{}}\r", "", terminal_width(text + " 100%")));
  });
}

}  // namespace tickscope
