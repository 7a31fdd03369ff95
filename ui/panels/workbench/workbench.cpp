#include "ui/panels/workbench/workbench.h"

#include <imgui_internal.h>

#include "ui/model/changed.h"
#include "ui/panels/menus/user_commands.h"
#include "ui/panels/panels.h"
#include "ui/panels/workbench/document_view.h"

namespace tickscope::ui {

namespace {

void draw_panel_switches(const Context& context) {
  ImGui::Dummy({em(0.2F), 1});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {1, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.3F), ImGui::GetStyle().FramePadding.y});
  for (const auto& [id, icon] : {std::pair{"left panel", icons::left_panel},
                                 {"timeline panel", icons::bottom_panel},
                                 {"right panel", icons::right_panel},
                                 {"world only", icons::fill}})
    flat_command_button(context, id, icon);
  ImGui::PopStyleVar(2);
}

}  // namespace

Workbench::Workbench(Session& session, const Catalog& catalog, float scale,
                     std::filesystem::path settings_path)
    : session_(&session),
      catalog_(&catalog),
      fonts_(*ImGui::GetIO().Fonts, scale),
      settings_file_(std::move(settings_path), session.services(), view_),
      bookmarks_(session.services()),
      screen_scale_(scale) {
  ImGui::GetIO().IniFilename = ImGui::GetIO().LogFilename = nullptr;
  ImGui::GetIO().UserData = &widget_host_;
  session.services().on_file_used = [this](const std::filesystem::path& file) {
    view_.settings.remember(file);
  };
  session.on_opened = [this](Workspace& workspace) {
    document_view_ = std::make_unique<DocumentView>(workspace, view_, bookmarks_);
    view_.modes = {};
    start_screen_.forget_unsaved();
  };
  session.on_loaded = [this](Workspace& /*workspace*/) { document_view_->restore_bookmark(); };
  session.on_closing = [this] {
    document_view_->keep_bookmark();
    document_view_.reset();
  };
  keep_settings();
}

Workbench::~Workbench() {
  session_->services().on_file_used = nullptr;
  session_->on_opened = nullptr;
  session_->on_loaded = nullptr;
  session_->on_closing = nullptr;
}

bool Workbench::update_fonts() {
  const float scale = screen_scale_ * view_.settings.text_size;
  if (!fonts_.lack_letters() && scale == fonts_.scale()) return false;
  fonts_.set_scale(scale);
  fonts_.load();
  keep_settings();
  return true;
}

Activity Workbench::activity() {
  const Workspace* workspace = session_->workspace();
  if (fonts_.lack_letters() || !commands_.empty() || (workspace != nullptr && workspace->playhead.playing()))
    return Activity::moving;
  const bool waiting = !session_->running_jobs().empty() || session_->follower().active() ||
                       messages_.fading() || previews_.busy();
  return waiting ? Activity::waiting : Activity::none;
}

void Workbench::check_files() {
  if (Workspace* workspace = session_->workspace()) workspace->document.check_files();
  if (document_view_ && !session_->workspace()->playhead.playing()) document_view_->keep_bookmark();
}

void Workbench::keep_settings() {
  if (changed(themed_for_, std::pair(view_.settings.light, fonts_.height)))
    apply_theme(view_.settings.light, fonts_.height);
  // A splitter that is being dragged changes them in every frame.
  if (!ImGui::IsAnyMouseDown()) settings_file_.save_changes();
}

std::string Workbench::title() const {
  const Workspace* workspace = session_->workspace();
  if (workspace != nullptr) return workspace->current().name + " - Tickscope";
  return session_->draft() != nullptr ? session_->draft()->name() + " - Tickscope" : "Tickscope";
}

void Workbench::frame(double seconds, const Keys& pressed) {
  ++frames_;
  const Keys keys = close_menus_on_escape(pressed);
  previews_.update();
  const Context context{*session_, *catalog_, view_, fonts_, keys, landmarks_, commands_};
  landmarks_.clear();
  widget_host_.keys = &keys;
  widget_host_.right_click_taken = false;
  view_.list_focus.begin_frame();
  // Those of the dialogs wait until now, so that one popup has closed before another opens.
  run_commands(context);
  run_shortcuts(context);
  run_commands(context);
  if (Workspace* workspace = session_->workspace()) {
    workspace->shown.with_contacts =
        (view_.overlays.contacts && document_view_->viewport().shows_contacts()) ||
        !workspace->selection.bodies().empty() || workspace->selection.link() ||
        document_view_->lists_contacts();
  }
  session_->update(seconds);

  if (ImGui::BeginMainMenuBar()) {
    draw_menus(context);
    if (context.has_document()) draw_panel_switches(context);
    draw_status(context);
    ImGui::EndMainMenuBar();
  }
  run_commands(context);
  draw_main_window(context);
  run_commands(context);
  file_dialog_.draw(context);
  draw_help(context);
  palette_.draw(context);
  // ImGui fades the dimming in, and a window at rest draws no frames to finish that.
  if (ImGui::GetTopMostPopupModal() != nullptr) ImGui::GetCurrentContext()->DimBgRatio = 1;
  messages_.draw(context, seconds);
  keep_settings();
}

void Workbench::draw_main_window(const Context& context) {
  const ImGuiViewport& screen = *ImGui::GetMainViewport();
  ImGui::SetNextWindowPos(screen.WorkPos);
  ImGui::SetNextWindowSize(screen.WorkSize);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin("workbench", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar(2);
  if (document_view_) {
    document_view_->draw(context);
  } else if (context.draft() != nullptr) {
    scene_editor_.draw(context);
    start_screen_.forget_unsaved();
  } else {
    start_screen_.draw(context, previews_);
  }
  if (session_->draft() == nullptr) scene_editor_ = {};
  ImGui::End();
}

}  // namespace tickscope::ui
