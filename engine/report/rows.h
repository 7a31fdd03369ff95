// Findings as rows of JSON and of CSV, which hold the same fields.
#pragma once

#include "engine/analysis/finding.h"
#include "engine/format/json/writer.h"

namespace tickscope {

/// With a `file`, the row starts with that field.
void write_json_row(JsonWriter& json, const Finding& finding, std::optional<std::string_view> file = {});

/// Both start with the column `file`, and end with a line break.
std::string csv_heading(const FindingKind& kind);
std::string csv_row(const Finding& finding, std::string_view file);

}  // namespace tickscope
