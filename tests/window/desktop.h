// The real program in a real window on a private X server, driven by real key and mouse events.
#pragma once

#include <sys/types.h>

#include <functional>

#include "engine/format/json/value.h"
#include "tests/support/picture.h"

namespace tickscope::test {

/// What the window last reported of itself.
class Seen {
 public:
  explicit Seen(const std::string& json) : document_(json.empty() ? "{}" : json) {}
  bool is(const char* key) const;
  /// -1 if it is missing or null.
  long number(const char* key) const;
  std::string text(const char* key) const;
  bool shows(const std::string& widget) const;
  Area area_of(const std::string& widget) const;
  /// Whether these words were drawn, in a row or wrapped over lines.
  bool reads(const std::string& words) const;
  JsonValue root() const { return document_.root(); }

 private:
  JsonDocument document_;
};

/// Everything that waits throws std::runtime_error, saying for what, if it does not come.
class Desktop {
 public:
  /// With a scale of 0, the program chooses its own.
  explicit Desktop(int width = 1280, int height = 720, int scale = 1);
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop();

  /// Starts Tickscope in `folder`, which is also its home, and waits for its window.
  void launch(const std::vector<std::string>& arguments = {});
  /// The same for a whole command, such as one that runs Wine. It leaves the keyboard where it is.
  void launch_command(const std::vector<std::string>& command);
  /// Such as "DISPLAY=:1".
  const std::string& display() const { return display_; }
  /// Ctrl+Q. Returns the exit status.
  int quit();
  /// Returns the exit status.
  int signal_program(int signal);
  /// The most memory that the program has held.
  long peak_mb() const;
  /// Starts another program in `folder`, such as a game.
  void start_game(std::vector<std::string> words);
  /// Returns its exit status.
  int signal_game(int signal);

  Seen seen() const;
  Seen wait(const std::string& what, const std::function<bool(const Seen&)>& reached) const;
  Seen wait_idle() const;

  void xdotool(std::vector<std::string> words) const;
  void key(const std::string& name) const { xdotool({"key", name}); }
  /// To a share of the way across and down a widget, once it is there.
  void point_at(const std::string& widget, double across = 0.5, double down = 0.5) const;
  void click(const std::string& widget, double across = 0.5, double down = 0.5) const;
  void right_click(const std::string& widget, double across = 0.5, double down = 0.5) const;
  /// Such as "ru". Call it before `launch`.
  void set_keyboard(const std::string& layout) const;
  /// Types a name into the file dialog, once it is there, and presses Enter.
  void choose_file(const std::string& name) const;
  /// Keeps a picture of the screen in $TICKSCOPE_SCREENSHOTS, if that is set.
  void screenshot(const std::string& name) const;
  Picture picture() const { return Picture("x:root", display_); }
  /// The pixels of exactly this colour on the screen, or within a widget.
  Patch find(unsigned color, const std::string& widget = "") const;

  const Scratch folder;
  int title_height = 0;  ///< How far down the screen the window's content starts.

 private:
  int scale_;
  pid_t server_ = 0;
  pid_t program_ = 0;
  pid_t game_ = 0;
  std::string display_;
};

}  // namespace tickscope::test
