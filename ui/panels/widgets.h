// Small widgets that the panels share. None of them reads its text as a format or an ImGui label.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

inline float em(float count = 1) { return std::round(ImGui::GetFontSize() * count); }
inline Vec2d from_imgui(ImVec2 v) { return {v.x, v.y}; }

/// For the widgets that are given no context. ImGui holds it as its user data.
struct WidgetHost {
  const Fonts* fonts;
  CommandQueue* commands;
};

/// A right click on any text copies it.
void text(std::string_view text, ImU32 color = colors().text);
void wrapped(std::string_view text, ImU32 color = colors().text);
void heading(const Context& context, std::string_view text, ImU32 color = colors().text);
/// A quiet heading with space above it.
void section(const Context& context, std::string_view title);
/// For the widget that was just drawn.
void tooltip(std::string_view text);
/// Its label, which is ours and not from a file, is also its landmark unless `name` is given.
bool button(const Context& context, const std::string& label, bool lit = false, const std::string& name = {});
/// A row that spans its table or popup, and shows any text.
bool row(int id, std::string_view label, bool selected, ImU32 color = colors().text);
/// A text box with a hint while it is empty. True when Enter is pressed.
bool text_box(const char* id, const char* hint, std::string& value);
/// One box for all of the numbers, with commas between. True when Enter is pressed and each is a finite
/// number.
bool numbers_box(const char* id, std::span<double> values);
/// True when it changes. A bar along its foot shows the value, since a handle would cover the digits.
bool slider(const std::string& id, double& value, double least, double most, const char* format);
/// Keeps the next widget on this line if one `width` wide fits.
void same_line_if_fits(float width);
/// Drop-down choice among `count` items. True if it changed.
bool choice(const char* id, int& chosen, int count, const std::function<std::string(int)>& label_of);

/// A two-column list of names and values. A click on a value copies it.
class Facts {
 public:
  explicit Facts(const char* id);
  Facts(const Facts&) = delete;
  Facts& operator=(const Facts&) = delete;
  ~Facts();

  void add(std::string_view name, const std::string& value, ImU32 color = colors().text);
  /// Starts a row whose value is the widget that is drawn next.
  void editor(std::string_view name);

 private:
  bool open_;
};

/// Its first line, with the middle left out if it would be wider than `width`.
std::string shortened_text(std::string_view text, float width);
float digits_width(std::int64_t number);
/// For where ImGui must be given a label, in which it would hide whatever follows "##".
std::string inert_label(std::string_view written);
/// It ignores the case of ASCII letters.
bool contains_text(std::string_view text, std::string_view part);
/// Such as "0:12.900".
std::string clock_text(double ms);
/// The time since the recording's first frame.
double elapsed_ms(const Recording& recording, Tick tick);
std::string number_text(double value);
std::string pair_text(Vec2 value);
/// An action as one line of JSON.
std::string action_text(const Action& action);

}  // namespace tickscope::ui
