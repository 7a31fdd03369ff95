// The whole of the window's content. The platform layer gives it time and input, and draws what ImGui makes
// of it.
#pragma once

#include "ui/model/bookmarks.h"
#include "ui/panels/file_dialog.h"
#include "ui/panels/messages.h"
#include "ui/panels/palette.h"
#include "ui/panels/scene/scene_editor.h"
#include "ui/panels/start_screen.h"
#include "ui/panels/widgets.h"
#include "ui/panels/workbench/settings_file.h"

namespace tickscope::ui {

class DocumentView;

/// How soon another frame is needed though no input comes.
enum class Activity : std::uint8_t { none, waiting, moving };

/// It needs a current ImGui context.
class Workbench {
 public:
  /// Loads the fonts, at `scale` times the usual size, and the settings, which it saves whenever they change.
  /// The session must have nothing open yet.
  Workbench(Session& session, const Catalog& catalog, float scale, std::filesystem::path settings_path);
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;
  ~Workbench();

  /// It takes effect at the next `update_fonts`.
  void set_screen_scale(float scale) { screen_scale_ = scale; }
  /// Call before ImGui::NewFrame. True if the font atlas has changed, and its texture must be made again.
  bool update_fonts();
  /// Call between ImGui::NewFrame and ImGui::Render.
  void frame(double seconds, const Keys& pressed);
  Activity activity();
  /// Call about once a second, even while there is no activity, to notice a file that is written over, and to
  /// keep the bookmark.
  void check_files();
  /// For a file that is dropped on the window.
  void open(std::vector<std::filesystem::path> paths) { session_->open_together(std::move(paths)); }
  const Landmarks& landmarks() const { return landmarks_; }
  bool wants_to_quit() const { return quit_; }
  std::string title() const;
  /// The session's state and the widgets' places as JSON, for tests of the real window.
  std::string describe();

 private:
  struct Router;

  /// Call outside any ImGui window, which is where the dialogs' popups belong.
  void run_commands(const Context& context);
  void draw_main_window(const Context& context);
  void keep_settings();

  Session* session_;
  const Catalog* catalog_;
  Fonts fonts_;
  ViewState view_;
  SettingsFile settings_file_;
  Bookmarks bookmarks_;
  float screen_scale_;
  std::optional<std::pair<bool, float>> themed_for_;
  Landmarks landmarks_;
  CommandQueue commands_;
  WidgetHost widget_host_{&fonts_, &commands_};
  std::int64_t frames_ = 0;
  bool quit_ = false;

  std::unique_ptr<DocumentView> document_view_;  ///< Null while nothing is open.
  SceneEditor scene_editor_;
  StartScreen start_screen_;
  Previews previews_;
  FileDialog file_dialog_;
  CommandPalette palette_;
  Messages messages_;
};

}  // namespace tickscope::ui
