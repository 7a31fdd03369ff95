#include "ui/panels/widgets.h"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <sstream>

#include "engine/format/json/record_json.h"
#include "engine/platform/text.h"
#include "ui/render/letters.h"
#include "ui/render/line_breaks.h"

namespace tickscope::ui {

namespace {

WidgetHost& widget_host() { return *static_cast<WidgetHost*>(ImGui::GetIO().UserData); }

void copy(const std::string& text) { widget_host().commands->issue(command::Copy{text}); }

void show(std::string_view text, const std::string& drawn, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(drawn.data(), drawn.data() + drawn.size());
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && !widget_host().right_click_taken)
    copy(std::string(text));
  ImGui::PopStyleColor();
}

void show_whole_on_hover(std::string_view text) {
  if (ImGui::IsItemHovered()) tooltip(cut_text(text, 1000, "\u2026"));
}

/// With nothing in it. The cursor goes back to its start.
bool blank_row(int id, bool selected) {
  ImGui::PushID(id);
  const ImVec2 start = ImGui::GetCursorPos();
  const bool clicked = ImGui::Selectable(
      "##row", selected, ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowDoubleClick);
  ImGui::SetCursorPos(start);
  ImGui::PopID();
  return clicked;
}

}  // namespace

void text(std::string_view text, ImU32 color) {
  show(text, widget_host().fonts->drawable(text), color);
  if (ImGui::GetItemRectMax().x > ImGui::GetWindowDrawList()->GetClipRectMax().x + 1)
    show_whole_on_hover(text);
}

void fitted(std::string_view text, ImU32 color, std::optional<float> width) {
  const std::string shown = shortened_text(text, width.value_or(ImGui::GetContentRegionAvail().x + em(0.2F)));
  show(text, widget_host().fonts->drawable(shown), color);
  if (shown != text) show_whole_on_hover(text);
}

void wrapped(std::string_view text, ImU32 color) {
  const auto width_of = [](std::string_view part) {
    return ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, part.begin(), part.end()).x;
  };
  ImGui::PushTextWrapPos(0);  // For a word that is wider than the line.
  show(text,
       break_at_spaces(widget_host().fonts->drawable(text), ImGui::GetContentRegionAvail().x - 1, width_of),
       color);
  ImGui::PopTextWrapPos();
}

void heading(const Context& context, std::string_view text, ImU32 color) {
  ImGui::PushFont(context.fonts.bold);
  wrapped(text, color);
  ImGui::PopFont();
}

void section(const Context& context, std::string_view title) {
  ImGui::Dummy({0, em(0.15F)});
  heading(context, title, colors().muted);
}

void tooltip(std::string_view text) {
  if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(em(24));
  ui::text(text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool button(const Context& context, const std::string& label, bool lit, const std::string& name) {
  ImGui::PushStyleColor(ImGuiCol_Button, lit ? faded(colors().accent, 0.45F) : colors().raised);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, lit ? faded(colors().accent, 0.6F) : colors().hovered);
  const bool clicked = ImGui::Button((label + "###" + (name.empty() ? label : name)).c_str());
  ImGui::PopStyleColor(2);
  context.mark(name.empty() ? label : name);
  return clicked;
}

bool row(int id, std::string_view label, bool selected, ImU32 color, bool* wants_menu) {
  const bool clicked = blank_row(id, selected);
  if (wants_menu != nullptr && ImGui::IsItemClicked(ImGuiMouseButton_Right))
    *wants_menu = widget_host().right_click_taken = true;
  fitted(label, color);
  return clicked;
}

bool right_clicked() {
  const ImGuiIO& io = ImGui::GetIO();
  return ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
         io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Right] < io.MouseDragThreshold * io.MouseDragThreshold;
}

bool selection_heading(const Context& context, std::string_view title, ImU32 color) {
  const bool pressed = button(context, icons::close, false, "deselect");
  tooltip("Deselect it   (Escape)");
  ImGui::SameLine();
  heading(context, title, color);
  return pressed;
}

bool text_box(const char* id, const char* hint, std::string& value) {
  widget_host().fonts->note_letters(letters_of(value));
  return ImGui::InputTextWithHint(id, hint, &value, ImGuiInputTextFlags_EnterReturnsTrue);
}

bool slider(const std::string& id, double& value, double least, double most, const char* format) {
  for (const ImGuiCol handle : {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive})
    ImGui::PushStyleColor(handle, IM_COL32_BLACK_TRANS);
  const bool changed = ImGui::SliderScalar(("##" + id).c_str(), ImGuiDataType_Double, &value, &least, &most,
                                           format, ImGuiSliderFlags_AlwaysClamp);
  ImGui::PopStyleColor(2);
  const float inset = ImGui::GetStyle().GrabMinSize / 2;
  const float left = ImGui::GetItemRectMin().x + inset;
  const float right = ImGui::GetItemRectMax().x - inset;
  const float foot = ImGui::GetItemRectMax().y;
  const float end =
      std::lerp(left, right, static_cast<float>(std::clamp((value - least) / (most - least), 0.0, 1.0)));
  const float thickness = em(0.18F);
  ImGui::GetWindowDrawList()->AddRectFilled({left - thickness, foot - thickness}, {end, foot},
                                            ImGui::GetColorU32(ImGuiCol_SliderGrabActive), thickness / 2);
  return changed;
}

bool numbers_box(const char* id, std::span<double> values) {
  std::string typed;
  for (const double value : values) {
    typed += typed.empty() ? "" : ", ";
    typed += value == std::floor(value) && std::abs(value) < 1e16 ? fmt::format("{:.0f}", value + 0.0)
                                                                  : fmt::format("{:.5g}", value);
  }
  if (!ImGui::InputText(id, &typed, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll))
    return false;
  std::ranges::replace(typed, ',', ' ');
  std::istringstream words(typed);
  std::vector<double> read(values.size());
  for (double& value : read) words >> value;
  std::string rest;
  if (words.fail() || words >> rest ||
      !std::ranges::all_of(read, [](double value) { return std::abs(value) < 1e18; })) {
    widget_host().commands->issue(command::Warn{
        values.size() == 1 ? "That box takes a number."
                           : fmt::format("That box takes {} numbers, with a comma between.", values.size())});
    return false;
  }
  std::ranges::copy(read, values.begin());
  return true;
}

std::string shortened_text(std::string_view text, float width) {
  std::string line(text.substr(0, std::min<std::size_t>(text.find('\n'), 400)));
  const auto starts_letter = [&](std::size_t at) { return (line[at] & 0xC0) != 0x80; };
  std::string shown = line;
  for (std::size_t head = line.size() / 2, tail = head;
       head > 0 && ImGui::CalcTextSize(shown.c_str()).x > width;) {
    --head;
    tail = std::min(tail + 1, line.size());
    while (head > 0 && !starts_letter(head)) --head;
    while (!starts_letter(tail)) ++tail;
    shown = line.substr(0, head) + "\u2026" + line.substr(tail);
  }
  return shown;
}

float digits_width(std::int64_t number) { return ImGui::CalcTextSize(std::to_string(number).c_str()).x; }

std::string inert_label(std::string_view written) {
  std::string text = widget_host().fonts->drawable(written);
  for (std::size_t at = 0; (at = text.find("##", at)) != std::string::npos;) text.insert(++at, " ");
  return text.ends_with('#') ? text + " " : text;
}

bool contains_text(std::string_view text, std::string_view part) {
  const auto alike = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
  return !std::ranges::search(text, part, alike).empty();
}

void same_line_if_fits(float width) {
  const float right = ImGui::GetWindowPos().x + ImGui::GetWindowContentRegionMax().x;
  if (ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + width <= right) ImGui::SameLine();
}

bool choice(const char* id, int& chosen, int count, const std::function<std::string(int)>& label_of,
            const std::function<std::string_view(int)>& help_of) {
  const std::string label = label_of(chosen);
  const std::string shown = shortened_text(
      label, ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - ImGui::GetStyle().FramePadding.x);
  if (!ImGui::BeginCombo(id, inert_label(shown).c_str(), ImGuiComboFlags_HeightLarge)) {
    if (shown != label) show_whole_on_hover(label);
    if (help_of) tooltip(help_of(chosen));
    return false;
  }
  const int before = chosen;
  const Keys& keys = *widget_host().keys;
  chosen = std::clamp(chosen + (keys.has("Down") ? 1 : 0) - (keys.has("Up") ? 1 : 0), 0, count - 1);
  for (int i = 0; i < count; ++i) {
    if (blank_row(i, i == before)) chosen = i;
    if (i == chosen && chosen != before) ImGui::SetScrollHereY();
    if (help_of) tooltip(help_of(i));
    fitted(label_of(i), colors().text, em(30));
  }
  if (keys.has("Return")) ImGui::CloseCurrentPopup();
  ImGui::EndCombo();
  return chosen != before;
}

Facts::Facts(const char* id) : open_(ImGui::BeginTable(id, 2)) {
  if (!open_) return;
  ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthFixed, em(7));
  ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch);
}

Facts::~Facts() {
  if (open_) ImGui::EndTable();
}

void Facts::add(std::string_view name, const std::string& value, ImU32 color, std::string_view help) {
  if (!open_) return;
  ImGui::TableNextColumn();
  wrapped(name, colors().muted);
  ImGui::TableNextColumn();
  wrapped(value, color);
  tooltip(help);
  tooltip("Click to copy");
  if (ImGui::IsItemClicked()) copy(value);
}

void Facts::editor(std::string_view name) {
  if (!open_) return;
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  fitted(name, colors().muted);
  ImGui::TableNextColumn();
  ImGui::SetNextItemWidth(-FLT_MIN);
}

std::string capitalised(std::string_view words) {
  std::string text(words);
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string clock_text(double ms) {
  const auto whole = static_cast<long long>(std::clamp(std::round(ms), 0.0, 1e18));
  return fmt::format("{}:{:02}.{:03}", whole / 60'000, whole / 1000 % 60, whole % 1000);
}

double elapsed_ms(const Recording& recording, Tick tick) {
  return recording.time_ms(tick) - recording.time_ms(recording.ticks().first);
}

std::string number_text(double value) {
  return std::abs(value) >= 1e6 ? fmt::format("{:.4g}", value)
                                : fmt::format("{:g}", std::round(value * 1e4) / 1e4 + 0.0);
}

std::string pair_text(Vec2 value) { return number_text(value.x) + ", " + number_text(value.y); }

std::string action_text(const Action& action) {
  JsonWriter json;
  write(json, action);
  return json.text();
}

}  // namespace tickscope::ui
