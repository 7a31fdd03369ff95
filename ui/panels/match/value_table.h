// Tables with a column for each peer or pass, in which what differs is marked.
#pragma once

#include "ui/model/match/tick_report.h"
#include "ui/panels/context.h"

namespace tickscope::ui {

/// A column's title, and its index among each row's values.
using TitledColumns = std::vector<std::pair<std::string, std::size_t>>;

/// It draws the rows that differ and the hashes, or else the rest.
void draw_value_table(const char* id, const TitledColumns& columns, const ValueRows& values, bool differing);
void draw_input_table(const TitledColumns& columns, std::span<const TickReport::InputRow> rows);
/// Such as "2 values differ".
std::string differing_text(const ValueRows& values);
/// An input's actions, with less of JSON's punctuation.
std::string short_actions(const PlayerInput& input);

}  // namespace tickscope::ui
