// What commands print: tables and JSON on standard output; errors, warnings and progress on standard error.
#pragma once

#include <thread>

#include "engine/format/json/writer.h"
#include "engine/model/progress.h"
#include "tickscope/model/error.h"

namespace tickscope {

// Text from a file passes through `printable` in all of these.
void print_line(std::string_view line);
void print_json(const JsonWriter& json);
void print_error(std::string_view message);
void print_warnings(const Warnings& warnings);
/// Columns are padded to line up, and those that hold only numbers are right-aligned.
void print_table(const std::vector<std::vector<std::string>>& rows);

/// Shows a percentage while it lives, if standard error is a terminal and the work takes more than a moment.
class ConsoleProgress : public Progress {
 public:
  explicit ConsoleProgress(const std::string& label);

 private:
  std::jthread printer_;
};

}  // namespace tickscope
