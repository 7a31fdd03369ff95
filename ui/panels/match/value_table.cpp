#include "ui/panels/match/value_table.h"

#include <fmt/core.h>

#include "engine/analysis/desync/desync_words.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

/// The whole text is in its tooltip.
void fitted_cell(const std::string& words, ImU32 color, const std::string& whole = "") {
  const std::string shown = shortened_text(words, ImGui::GetContentRegionAvail().x);
  text(shown, color);
  if (shown != words || !whole.empty()) tooltip((whole.empty() ? words : whole).substr(0, 1000));
}

bool begin_columns(const char* id, const TitledColumns& columns, float first_weight,
                   std::string_view first_title = {}) {
  if (!ImGui::BeginTable(id, static_cast<int>(columns.size()) + 1,
                         ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX | ImGuiTableFlags_BordersInnerV))
    return false;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, first_weight);
  for (std::size_t i = 0; i < columns.size(); ++i)
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 1);
  ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
  ImGui::TableNextColumn();
  fitted_cell(std::string(first_title), colors().muted);
  for (const auto& [title, index] : columns) {
    ImGui::TableNextColumn();
    fitted_cell(title, colors().text);
  }
  return true;
}

void begin_marked_row(const std::string& name, bool differs) {
  ImGui::TableNextRow();
  if (differs) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, faded(colors().bad, 0.16F));
  ImGui::TableNextColumn();
  fitted_cell(name, differs ? colors().text : colors().muted);
}

/// In a row that differs, those that most columns share are left plain.
template <class Value, class Same>
bool stands_out(const std::vector<std::optional<Value>>& values, std::size_t index, Same&& same) {
  const auto given = std::ranges::count_if(values, [](const auto& value) { return value.has_value(); });
  const auto alike =
      std::ranges::count_if(values, [&](const auto& value) { return value && same(*value, *values[index]); });
  return alike == 1 || alike * 2 <= given;
}

}  // namespace

void draw_value_table(const char* id, const TitledColumns& columns, const ValueRows& values, bool differing) {
  const auto is_wanted = [&](const ValueRow& row) {
    return (row.differs || row.part == StateName::Part::hash) == differing;
  };
  if (std::ranges::none_of(values.rows, is_wanted) ||
      !begin_columns(id, columns, columns.size() > 2 ? 1.5F : 1.1F))
    return;
  for (const ValueRow& row : values.rows) {
    if (!is_wanted(row)) continue;
    begin_marked_row(row.body ? row.body_label + " " + row.field : row.field, row.differs);
    for (const auto& [title, index] : columns) {
      ImGui::TableNextColumn();
      const std::optional<FieldValue>& value = row.values[index];
      if (!value) {
        text("-", colors().muted);
        continue;
      }
      const bool odd = row.differs && stands_out(row.values, index, std::equal_to());
      fitted_cell(row.part == StateName::Part::hash ? std::get<std::string>(*value)
                                                    : desync_words::value(row, *value),
                  odd ? colors().bad : colors().text);
    }
  }
  ImGui::EndTable();
}

void draw_input_table(const TitledColumns& columns, std::span<const TickReport::InputRow> rows) {
  if (!begin_columns("inputs", columns, 1, "Tick: player")) return;
  for (const TickReport::InputRow& row : rows) {
    begin_marked_row(
        row.player.empty() ? fmt::format("{}", row.tick) : fmt::format("{}: {}", row.tick, row.player),
        row.differs);
    for (const auto& [title, index] : columns) {
      ImGui::TableNextColumn();
      const std::optional<PlayerInput>& input = row.inputs[index];
      if (!input || input->actions.empty()) {
        text(input ? "missing" : "-", input ? colors().bad : colors().muted);
        continue;
      }
      const bool odd = row.differs && stands_out(row.inputs, index, [](const auto& a, const auto& b) {
                         return a.actions == b.actions;
                       });
      const std::string words = short_actions(*input) + (input->predicted ? " ?" : "");
      if (row.differs) {
        wrapped(desync_words::brief(words), odd ? colors().bad : colors().text);
        tooltip(input->actions.substr(0, 1000));
      } else {
        fitted_cell(words, colors().text,
                    input->actions + (input->predicted ? "\nA guess, which no later pass replaced." : ""));
      }
    }
  }
  ImGui::EndTable();
}

std::string differing_text(const ValueRows& values) {
  if (values.differing == 0 && values.velocities_differ) return "velocities differ";
  if (values.differing == 0) return values.hashes_differ ? "only the hash differs" : "nothing differs";
  return fmt::format("{} {}{}", values.differing, values.differing == 1 ? "value differs" : "values differ",
                     values.velocities_differ ? ", and velocities" : "");
}

std::string short_actions(const PlayerInput& input) {
  if (input.actions.size() <= 2) return "none";
  std::string words;
  bool quoted = false;
  for (std::size_t i = 1; i + 1 < std::min<std::size_t>(input.actions.size(), 400); ++i) {
    const char letter = input.actions[i];
    if (quoted && letter == '\\') {
      words.append(input.actions, i++, 2);
    } else if (letter == '"') {
      quoted = !quoted;
    } else if (quoted || (letter != '{' && letter != '}')) {
      words.append(1, letter).append(!quoted && letter == ',' ? " " : "");
    }
  }
  return words;
}

}  // namespace tickscope::ui
