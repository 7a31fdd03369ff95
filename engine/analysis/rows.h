// Verdicts as rows of JSON and of CSV, which hold the same fields.
#pragma once

#include "engine/analysis/verdict.h"
#include "engine/io/json/writer.h"

namespace tickscope {

void write_json_row(JsonWriter& json, const std::string& file, const Verdict& verdict);

/// Quoted, and safe to open in a spreadsheet.
std::string csv_text(std::string_view text);
/// Both end with a line break. Text that a spreadsheet would take for a formula gets a leading `'`.
std::string csv_heading();
std::string csv_row(const std::string& file, const Verdict& verdict);

}  // namespace tickscope
