// A match's verdict for a terminal, a script and a page.
#pragma once

#include "engine/analysis/shots/summary.h"
#include "engine/format/json/writer.h"

namespace tickscope {

std::vector<std::string> verdict_lines(const MatchVerdict& verdict);
void write_verdict_json(JsonWriter& json, const ShotSummary& summary, const std::string& file);
std::string verdict_html(const MatchVerdict& verdict);

}  // namespace tickscope
