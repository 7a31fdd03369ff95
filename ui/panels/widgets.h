// Small widgets that the panels share. None of them reads its text as a format or an ImGui label.
#pragma once

#include <optional>

#include "ui/panels/context.h"

namespace tickscope::ui {

inline float em(float count = 1) { return std::round(ImGui::GetFontSize() * count); }
inline Vec2d from_imgui(ImVec2 v) { return {v.x, v.y}; }

/// For the widgets that are given no context. ImGui holds it as its user data.
struct WidgetHost {
  const Fonts* fonts;
  CommandQueue* commands;
  const Keys* keys = nullptr;      ///< Of this frame.
  bool right_click_taken = false;  ///< In this frame it opens a menu, and so copies no text.
};

/// A right click on any text copies it. One that is cut off shows whole in a tooltip.
void text(std::string_view text, ImU32 color = colors().text);
/// On one line, with its middle left out if it is wider than `width`, or than the room that is left.
void fitted(std::string_view text, ImU32 color = colors().text, std::optional<float> width = {});
void wrapped(std::string_view text, ImU32 color = colors().text);
void heading(const Context& context, std::string_view text, ImU32 color = colors().text);
/// A quiet heading with space above it.
void section(const Context& context, std::string_view title);
/// For the widget that was just drawn.
void tooltip(std::string_view text);
/// Its label, which is ours and not from a file, is also its landmark unless `name` is given.
bool button(const Context& context, const std::string& label, bool lit = false, const std::string& name = {});
/// A row that spans its table or popup, and shows any text, as `fitted` does. With `wants_menu`, a right
/// click sets that and copies no text.
bool row(int id, std::string_view label, bool selected, ImU32 color = colors().text,
         bool* wants_menu = nullptr);

/// Whether the right button came up on the last widget, and had not been dragged.
bool right_clicked();
/// The heading of what is selected, after a button that deselects it. True if that is pressed.
bool selection_heading(const Context& context, std::string_view title, ImU32 color = colors().text);
/// A text box with a hint while it is empty. True when Enter is pressed.
bool text_box(const char* id, const char* hint, std::string& value);
/// One box for all of the numbers, with commas between. True when Enter is pressed and each is a finite
/// number.
bool numbers_box(const char* id, std::span<double> values);
/// True when it changes. A bar along its foot shows the value, since a handle would cover the digits.
bool slider(const std::string& id, double& value, double least, double most, const char* format);
/// Keeps the next widget on this line if one `width` wide fits.
void same_line_if_fits(float width);
/// Drop-down choice among `count` items, each with any help as its tooltip. True if it changed.
bool choice(const char* id, int& chosen, int count, const std::function<std::string(int)>& label_of,
            const std::function<std::string_view(int)>& help_of = {});

/// A two-column list of names and values. A click on a value copies it.
class Facts {
 public:
  explicit Facts(const char* id);
  Facts(const Facts&) = delete;
  Facts& operator=(const Facts&) = delete;
  ~Facts();

  void add(std::string_view name, const std::string& value, ImU32 color = colors().text,
           std::string_view help = {});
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
/// For words of our own that start a line.
std::string capitalised(std::string_view words);
/// Such as "0:12.900".
std::string clock_text(double ms);
/// The time since the recording's first frame.
double elapsed_ms(const Recording& recording, Tick tick);
std::string number_text(double value);
std::string pair_text(Vec2 value);
/// An action as one line of JSON.
std::string action_text(const Action& action);

}  // namespace tickscope::ui
