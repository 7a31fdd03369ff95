// The whole of the window's content. The platform layer gives it time and input, and draws what ImGui makes
// of it.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

/// How soon another frame is needed though no input comes.
enum class Activity : std::uint8_t { none, waiting, moving };

/// It needs a current ImGui context.
class Workbench {
 public:
  /// Loads the fonts, at `scale` times the usual size, and the settings, which it saves whenever they change.
  Workbench(Session& session, const Catalog& catalog, float scale, std::filesystem::path settings_path);
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;
  ~Workbench();

  /// Call before ImGui::NewFrame. True if the font atlas has changed, and its texture must be made again.
  bool update_fonts();
  /// Call between ImGui::NewFrame and ImGui::Render.
  void frame(double seconds, const Keys& keys);
  Activity activity();
  /// Call about once a second, even while there is no activity, to notice a file that is written over.
  void check_files() {
    if (Document* document = session_->document()) document->check_files();
  }
  /// For a file that is dropped on the window.
  void open(const std::filesystem::path& path) { session_->open(path); }
  const Landmarks& landmarks() const { return landmarks_; }
  bool wants_to_quit() const { return view_.quit; }
  std::string title() const;
  /// The session's state and the widgets' places as JSON, for tests of the real window.
  std::string describe();

 private:
  struct Panels;
  void notice_changes();
  void report_on_widgets();
  void keep_settings();
  void draw_document(const Context& context);
  void draw_left(const Context& context);
  void draw_right(const Context& context);

  Session* session_;
  const Catalog* catalog_;
  std::filesystem::path settings_path_;  ///< Empty once the file has proved unreadable or unwritable.
  Settings saved_;
  std::optional<bool> light_;
  std::int64_t frames_ = 0;
  Fonts fonts_;
  ViewState view_;
  Landmarks landmarks_;
  std::unique_ptr<Panels> panels_;
  int generation_ = -1;
  int focus_generation_ = 0;
  bool had_shots_ = false;
  std::size_t take_count_ = 1;
  std::optional<BodyId> body_;
  bool had_values_ = false;
};

}  // namespace tickscope::ui
