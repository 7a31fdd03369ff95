#include "ui/panels/workbench/workbench.h"

#include <imgui_internal.h>

#include "ui/model/changed.h"
#include "ui/panels/menus/user_commands.h"
#include "ui/panels/panels.h"
#include "ui/panels/workbench/document_view.h"

namespace tickscope::ui {

Workbench::Workbench(Session& session, const Catalog& catalog, float scale,
                     std::filesystem::path settings_path)
    : session_(&session),
      catalog_(&catalog),
      fonts_(*ImGui::GetIO().Fonts, scale),
      settings_file_(std::move(settings_path), session.services(), view_) {
  ImGui::GetIO().IniFilename = ImGui::GetIO().LogFilename = nullptr;
  ImGui::GetIO().UserData = &widget_host_;
  session.services().on_file_used = [this](const std::filesystem::path& file) {
    view_.settings.remember(file);
  };
  session.on_opened = [this](Workspace& workspace) {
    document_view_ = std::make_unique<DocumentView>(workspace);
    view_.modes = {};
    start_screen_.forget_unsaved();
  };
  session.on_closing = [this] { document_view_.reset(); };
  keep_settings();
}

Workbench::~Workbench() {
  session_->services().on_file_used = nullptr;
  session_->on_opened = nullptr;
  session_->on_closing = nullptr;
}

bool Workbench::update_fonts() {
  if (!fonts_.lack_letters()) return false;
  fonts_.load();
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
}

void Workbench::keep_settings() {
  if (changed(light_, view_.settings.light)) apply_theme(view_.settings.light, fonts_.height);
  // A splitter that is being dragged changes them in every frame.
  if (!ImGui::IsAnyMouseDown()) settings_file_.save_changes();
}

std::string Workbench::title() const {
  const Workspace* workspace = session_->workspace();
  return workspace != nullptr ? workspace->current().name + " - Tickscope" : "Tickscope";
}

void Workbench::frame(double seconds, const Keys& keys) {
  ++frames_;
  previews_.update();
  const Context context{*session_, *catalog_, view_, fonts_, keys, landmarks_, commands_};
  landmarks_.clear();
  // Those of the dialogs wait until now, so that one popup has closed before another opens.
  run_commands(context);
  run_shortcuts(context);
  run_commands(context);
  if (Workspace* workspace = session_->workspace()) {
    workspace->shown.with_contacts =
        (view_.overlays.contacts && document_view_->viewport().shows_contacts()) ||
        workspace->selection.body();
  }
  session_->update(seconds);

  if (ImGui::BeginMainMenuBar()) {
    draw_menus(context);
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
  document_view_ ? document_view_->draw(context) : start_screen_.draw(context, previews_);
  ImGui::End();
}

}  // namespace tickscope::ui
