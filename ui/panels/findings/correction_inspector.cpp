// The selected correction in the inspector: its cause, its inputs on both sides, and one input in full.
#include <fmt/core.h>

#include "engine/analysis/prediction/explanation.h"
#include "engine/analysis/prediction/findings.h"
#include "ui/panels/findings/correction_panels.h"
#include "ui/panels/list_rows.h"
#include "ui/panels/menus/user_commands.h"
#include "ui/panels/widgets.h"
#include "ui/render/correction_painter.h"

namespace tickscope::ui {
namespace {

using prediction::InputLine;
using prediction::StepRecord;

const FieldValue* value_in(const std::optional<StepRecord>& record, std::string_view field) {
  return record ? prediction::find_value(record->state, field) : nullptr;
}

/// As many digits as fit.
void value_in_cell(const FieldValue* value, ImU32 color, const char* if_none = "") {
  ImGui::TableNextColumn();
  if (value == nullptr) return text(if_none, colors().bad);
  const float room = ImGui::GetContentRegionAvail().x;
  std::string written = prediction::value_text(*value);
  const double* number = std::get_if<double>(value);
  for (int digits = 6; number != nullptr && digits >= 2 && ImGui::CalcTextSize(written.c_str()).x > room;
       --digits)
    written = fmt::format("{:.{}g}", *number, digits);
  fitted(written, color);
  if (const std::string whole = prediction::value_text(*value); whole != written) tooltip(whole);
}

/// A client's value is red where it is not the server's.
void draw_three_values(const SelectedCorrection& selected, const InputLine& line, std::string_view field,
                       bool lost) {
  const FieldValue* actual = value_in(line.server, field);
  for (const auto* record : {&line.first_pass, &line.replay}) {
    const FieldValue* value = value_in(*record, field);
    const bool differs = value != nullptr && actual != nullptr && !selected.tolerance.equal(*value, *actual);
    value_in_cell(value, differs ? colors().bad : colors().text);
  }
  value_in_cell(actual, colors().text, lost ? "never" : "");
}

bool begin_sides_table(const char* id, const char* first_title, float height) {
  if (!ImGui::BeginTable(
          id, 4,
          ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX | (height > 0 ? ImGuiTableFlags_ScrollY : 0),
          {0, height}))
    return false;
  ImGui::TableSetupScrollFreeze(0, 1);
  const std::array<std::pair<const char*, ImU32>, 4> titles{{{first_title, colors().muted},
                                                             {"Predicted", colors().shooter_saw},
                                                             {"Replay", replay_pen().line},
                                                             {"Server", colors().server_tested}}};
  for (const auto& [title, color] : titles)
    ImGui::TableSetupColumn(title, ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
  for (const auto& [title, color] : titles) {
    ImGui::TableNextColumn();
    text(title, color);
  }
  return true;
}

std::string line_name(const InputLine& line) {
  using Kind = prediction::ServerStep::Kind;
  if (!line.seq) return line.server_kind == Kind::override ? "override" : "no input";
  std::string digits = std::to_string(*line.seq);
  // Some games number their inputs by the clock.
  if (digits.size() > 6) digits = "\u2026" + digits.substr(digits.size() - 5);
  return digits + (line.server_kind == Kind::late ? " late" : "");
}

/// Such as "Input 812, which the server applied late."
std::string line_text(const InputLine& line, bool lost) {
  using Kind = prediction::ServerStep::Kind;
  std::string words = line.seq ? fmt::format("Input {}", *line.seq) : "A step of the server's with no input";
  if (line.server && line.server_kind == Kind::override)
    words = "The server set the state" + (line.server->input.empty() ? "" : ": " + line.server->input);
  if (line.server_kind == Kind::late) words += ", which the server applied late";
  if (line.server_kind == Kind::repeat) words += ", which the server applied again";
  if (lost) words += ", which the server never applied";
  if (line.replay && line.replay->type == StepRecord::Type::correct)
    words += ". The correction began the replay from here";
  return words + ".";
}

bool was_lost(const prediction::InputTable& table, std::size_t index) {
  const auto stepped = [](const InputLine& line) { return line.server.has_value(); };
  return table.lines[index].first_pass && !table.lines[index].server &&
         std::ranges::any_of(std::span(table.lines).subspan(index), stepped);
}

void draw_input_table(const Context& context, SelectedCorrection& selected) {
  const prediction::InputTable& table = selected.table;
  const float row_height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
  const float rows =
      std::clamp(std::floor((ImGui::GetContentRegionAvail().y - em(5.8F)) / row_height), 4.0F, 12.0F);
  if (!begin_sides_table("inputs", "Input",
                         row_height * (std::min(rows, static_cast<float>(table.lines.size())) + 1)))
    return;
  ListRows list(context, "inputs", static_cast<int>(table.lines.size()),
                {.selected = [&] { return static_cast<int>(selected.index()); }});
  for (std::size_t i = 0; i < table.lines.size(); ++i) {
    const InputLine& line = table.lines[i];
    const bool is_first = i == table.first_difference;
    ImGui::TableNextColumn();
    if (is_first) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, faded(colors().bad, 0.25F));
    list.row(static_cast<int>(i), line_name(line), i == selected.index(),
             line.seq && !is_first ? colors().muted : colors().warning);
    context.mark(is_first ? "first difference" : fmt::format("input line {}", i));
    tooltip((is_first ? "The first difference. " : "") + line_text(line, was_lost(table, i)));
    if (i == selected.index() && selected.take_scroll()) ImGui::SetScrollHereY();
    draw_three_values(selected, line, selected.field, was_lost(table, i));
  }
  ImGui::EndTable();
  if (list.chosen()) go_to_input(context, list.chosen()->row);
}

void draw_input_in_full(const Context& context, SelectedCorrection& selected, const InputLine& line) {
  wrapped(line_text(line, was_lost(selected.table, selected.index())));
  if (begin_sides_table("state", "State", 0)) {
    for (const std::string& field : selected.fields) {
      ImGui::TableNextColumn();
      if (row(static_cast<int>(&field - selected.fields.data()), field, field == selected.field))
        selected.field = field;
      context.mark("state " + field);
      draw_three_values(selected, line, field, false);
    }
    ImGui::EndTable();
  }
  Facts facts("applied");
  for (const auto& [name, record] : {std::pair{"Predicted with", &line.first_pass},
                                     {"Replayed with", &line.replay},
                                     {"Server's input", &line.server}}) {
    if (!*record || (*record)->type == StepRecord::Type::override) continue;
    const StepRecord& step = **record;
    if (step.input.empty() && !step.dt_ms) continue;
    const bool same = !line.server || (selected.tolerance.equal_inputs(step.input, line.server->input) &&
                                       selected.tolerance.equal_lengths(step.dt_ms, line.server->dt_ms));
    facts.add(name, step.input + (step.dt_ms ? fmt::format(" for {:.5g} ms", *step.dt_ms) : ""),
              same ? colors().text : colors().bad);
  }
}

void draw_input_controls(const Context& context, SelectedCorrection& selected) {
  command_button(context, "previous input", icons::step_back);
  ImGui::SameLine();
  command_button(context, "next input", icons::step_forward);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
  int chosen = static_cast<int>(std::ranges::find(selected.fields, selected.field) - selected.fields.begin());
  const int count = static_cast<int>(selected.fields.size());
  if (chosen < count &&
      choice("##field", chosen, count, [&](int i) { return selected.fields[i] + " after each input"; }))
    selected.field = selected.fields[chosen];
}

}  // namespace

void draw_correction_inspector(const Context& context, const Finding& finding) {
  SelectedCorrection& selected = *selected_correction(context);
  selected.follow(context.workspace().playhead.tick());
  const bool deselected = selection_heading(
      context, fmt::format("Correction {}: {}", finding.id, correction_kind.label_of(finding.cause)),
      finding.severity == Severity::fault ? colors().bad : colors().warning);
  tooltip(correction_kind.meaning_of(finding.cause));
  wrapped(finding.sentence);
  if (selected.line() != nullptr) {
    draw_input_controls(context, selected);
    draw_input_table(context, selected);
    draw_error_plot(context, selected);
    draw_input_in_full(context, selected, *selected.line());
  }
  if (deselected) context.workspace().selection.select_body(std::nullopt);
}

}  // namespace tickscope::ui
