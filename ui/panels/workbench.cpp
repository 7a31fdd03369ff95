#include "ui/panels/workbench.h"

#include <fmt/core.h>
#include <imgui_internal.h>

#include "ui/model/changed.h"
#include "ui/panels/body_list.h"
#include "ui/panels/commands.h"
#include "ui/panels/file_dialog.h"
#include "ui/panels/input_editor.h"
#include "ui/panels/messages.h"
#include "ui/panels/palette.h"
#include "ui/panels/panels.h"
#include "ui/panels/shot_list.h"
#include "ui/panels/start_screen.h"
#include "ui/panels/timeline.h"
#include "ui/panels/viewport.h"
#include "ui/panels/widgets.h"
#include "ui/panels/world_panel.h"
#include "ui/render/imgui_version.h"

namespace tickscope::ui {
namespace {

/// `sign` says which way a drag grows the region. Sizes are in ems.
void splitter(const char* id, ImVec2 size, float sign, float& extent_em) {
  const bool upright = size.y > size.x;
  ImGui::InvisibleButton(id, size);
  const bool hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (hot) ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  if (ImGui::IsItemActive())
    extent_em += sign * (upright ? ImGui::GetIO().MouseDelta.x : ImGui::GetIO().MouseDelta.y) / em();
  ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            hot ? colors().accent : colors().raised);
}

template <class Draw>
void region(const char* id, ImVec2 at, ImVec2 size, bool padded, Draw&& draw) {
  ImGui::SetCursorScreenPos(at);
  if (compat::begin_child(id, {std::max(size.x, 1.0F), std::max(size.y, 1.0F)}, padded,
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse))
    draw();
  ImGui::EndChild();
}

/// Until the next PopStyleVar. A tab bar and each of its tabs must agree on it.
void narrow_tabs() {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.35F), ImGui::GetStyle().FramePadding.y});
}

bool begin_tabs(const char* id) {
  narrow_tabs();
  const bool open = ImGui::BeginTabBar(id);
  ImGui::PopStyleVar();
  return open;
}

template <class Draw>
void tab(const Context& context, const char* label, Tab self, Tab wanted, Draw&& draw) {
  narrow_tabs();
  const bool open = ImGui::BeginTabItem(label, nullptr, wanted == self ? ImGuiTabItemFlags_SetSelected : 0);
  ImGui::PopStyleVar();
  context.mark(label);
  if (!open) return;
  if (ImGui::BeginChild("content")) draw();
  ImGui::EndChild();
  ImGui::EndTabItem();
}

}  // namespace

/// The panels whose state belongs to one document.
struct DocumentPanels {
  StartScreen start;
  Viewport viewport;
  Timeline timeline;
  BodyList bodies;
  ShotList shots;
  InputEditor inputs;
  WorldPanel world;
};

struct Workbench::Panels {
  DocumentPanels document;
  FileDialog files;
  Messages messages;
  CommandPalette palette;
  Previews previews;
};

Workbench::Workbench(Session& session, const Catalog& catalog, float scale,
                     std::filesystem::path settings_path)
    : session_(&session),
      catalog_(&catalog),
      settings_path_(std::move(settings_path)),
      fonts_(*ImGui::GetIO().Fonts, scale),
      panels_(std::make_unique<Panels>()) {
  ImGui::GetIO().IniFilename = ImGui::GetIO().LogFilename = nullptr;
  ImGui::GetIO().UserData = &view_;
  view_.fonts = &fonts_;
  try {
    view_.settings = Settings::load(settings_path_);
  } catch (const std::exception& error) {
    session.services().say(
        Message::Level::warning,
        fmt::format("{}. Settings are not kept until you mend or delete that file.", error.what()));
    settings_path_.clear();
  }
  for (const OverlayInfo& overlay : overlay_infos) {
    bool& shown = view_.overlays.*overlay.flag;
    shown = view_.settings.overlays.try_emplace(overlay.label, shown).first->second;
  }
  saved_ = view_.settings;
  keep_settings();
}

Workbench::~Workbench() = default;

bool Workbench::update_fonts() {
  if (!fonts_.lack_letters()) return false;
  fonts_.load();
  return true;
}

Activity Workbench::activity() {
  if (fonts_.lack_letters()) return Activity::moving;
  if (session_->document() != nullptr && session_->playhead.playing()) return Activity::moving;
  const bool waiting = !session_->running_jobs().empty() || session_->following() ||
                       panels_->messages.fading() || panels_->previews.busy();
  return waiting ? Activity::waiting : Activity::none;
}

void Workbench::keep_settings() {
  Settings& settings = view_.settings;
  if (changed(light_, settings.light)) apply_theme(settings.light, fonts_.height);
  for (const std::filesystem::path& file : std::exchange(session_->services().used_files, {}))
    settings.remember(file);
  for (const OverlayInfo& overlay : overlay_infos)
    settings.overlays[overlay.label] = view_.overlays.*overlay.flag;
  if (settings == saved_ || settings_path_.empty() || ImGui::IsAnyMouseDown()) return;
  saved_ = settings;
  try {
    settings.save(settings_path_);
  } catch (const FileError& error) {
    session_->services().say(Message::Level::warning,
                             fmt::format("{}. Settings are not kept.", error.what()));
    settings_path_.clear();
  }
}

void Workbench::report_on_widgets() {
  Services& services = session_->services();
  if (const auto copied = std::exchange(view_.copied, std::nullopt))
    services.say(Message::Level::info, "Copied " + shortened_text(*copied, em(28)));
  if (const std::size_t count = std::exchange(view_.mistyped, 0); count > 0) {
    services.say(Message::Level::warning,
                 count == 1 ? "That box takes a number."
                            : fmt::format("That box takes {} numbers, with a comma between.", count));
  }
}

std::string Workbench::title() const {
  return session_->document() != nullptr ? session_->take().name + " - Tickscope" : "Tickscope";
}

void Workbench::notice_changes() {
  Session& session = *session_;
  if (changed(generation_, session.generation())) {
    panels_->document = {};
    view_.shot_filter = {};
    view_.framing = Framing::everything;
    view_.tool = Tool::drag;
    view_.left_tab = Tab::bodies;
    view_.right_tab = session.live() != nullptr && !session.players().empty() ? Tab::world : Tab::inspector;
    view_.follow_body = view_.measuring = had_shots_ = had_values_ = false;
    take_count_ = 1;
  }
  if (session.document() == nullptr) return;
  if (!had_shots_ && !session.take().notes().shots.empty()) {
    had_shots_ = true;
    view_.left_tab = Tab::shots;
  }
  if (const auto& names = session.take().notes().value_names;
      !names.empty() && !std::exchange(had_values_, true))
    session.plots.toggle({.name = *names.begin()});
  if (const std::size_t count = session.document()->takes().size(); std::exchange(take_count_, count) < count)
    view_.left_tab = Tab::branches;
  if (changed(focus_generation_, session.focus_generation())) {
    if (session.glitch()) view_.left_tab = Tab::glitches;
    view_.framing = Framing::selection;
    view_.right_tab = Tab::inspector;
  }
  if (changed(body_, session.selected_body()) && body_ && session.watches.empty())
    view_.right_tab = Tab::inspector;
}

void Workbench::frame(double seconds, const Keys& keys) {
  ++frames_;
  panels_->previews.update();
  const Context context{*session_, *catalog_, view_, fonts_, keys, landmarks_};
  landmarks_.clear();
  run_shortcuts(context);
  session_->wants_contacts = (view_.overlays.contacts && view_.shows_contacts) || session_->selected_body();
  session_->update(seconds);
  view_.playing_hands = session_->running_live() && session_->live()->player();

  if (ImGui::BeginMainMenuBar()) {
    draw_menus(context);
    draw_status(context);
    ImGui::EndMainMenuBar();
  }
  notice_changes();
  const ImGuiViewport& screen = *ImGui::GetMainViewport();
  ImGui::SetNextWindowPos(screen.WorkPos);
  ImGui::SetNextWindowSize(screen.WorkSize);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin("workbench", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar(2);
  session_->document() != nullptr ? draw_document(context)
                                  : panels_->document.start.draw(context, panels_->previews);
  ImGui::End();
  panels_->files.draw(context);
  draw_help(context);
  panels_->palette.draw(context);
  // ImGui fades the dimming in, and a window at rest draws no frames to finish that.
  if (ImGui::GetTopMostPopupModal() != nullptr) ImGui::GetCurrentContext()->DimBgRatio = 1;
  report_on_widgets();
  panels_->messages.draw(context, seconds);
  keep_settings();
}

void Workbench::draw_document(const Context& context) {
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const ImVec2 size = ImGui::GetContentRegionAvail();
  const float bar = std::max(em(0.2F), 2.0F);
  Settings& settings = view_.settings;
  // A size is cut down for good only while it is being dragged.
  const auto limited = [](float& extent_em, float least_em, float most) {
    const float allowed_em = std::max(least_em, std::min(extent_em, most / em()));
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) extent_em = allowed_em;
    return em(allowed_em);
  };
  // A small window squeezes the side panels for now, and they get their width back with the window's.
  // A player needs the room more than the lists.
  const float left =
      view_.playing_hands ? 0 : std::min(limited(settings.left_em, 10, em(60)), std::floor(size.x * 0.33F));
  const float right = std::min(limited(settings.right_em, 10, em(60)), std::floor(size.x * 0.33F));
  const auto plots =
      static_cast<float>(session_->plots.series().size() + (session_->ghost() != nullptr ? 1 : 0));
  const float bottom = std::min(limited(settings.bottom_em, 9, size.y * 0.6F) + em(Timeline::plot_em) * plots,
                                std::floor(size.y * 0.7F));
  const float top = std::max(size.y - bottom - bar, 2 * bar);

  region("viewport", {origin.x + left + bar, origin.y}, {size.x - left - right - 2 * bar, top}, false,
         [&] { panels_->document.viewport.draw(context); });
  if (left > 0) region("left", origin, {left, top}, true, [&] { draw_left(context); });
  region("right", {origin.x + size.x - right, origin.y}, {right, top}, true, [&] { draw_right(context); });
  region("bottom", {origin.x, origin.y + top + bar}, {size.x, bottom}, true, [&] {
    draw_transport(context);
    panels_->document.timeline.draw(context);
  });
  ImGui::SetCursorScreenPos({origin.x + left, origin.y});
  splitter("left splitter", {bar, top}, 1, settings.left_em);
  context.mark("left splitter");
  ImGui::SetCursorScreenPos({origin.x + size.x - right - bar, origin.y});
  splitter("right splitter", {bar, top}, -1, settings.right_em);
  ImGui::SetCursorScreenPos({origin.x, origin.y + top});
  splitter("bottom splitter", {std::max(size.x, 2 * bar), bar}, -1, settings.bottom_em);
}

void Workbench::draw_left(const Context& context) {
  if (!begin_tabs("left")) return;
  const Tab wanted = std::exchange(view_.left_tab, Tab::none);
  tab(context, "Bodies", Tab::bodies, wanted, [&] { panels_->document.bodies.draw(context); });
  tab(context, "Shots", Tab::shots, wanted, [&] { panels_->document.shots.draw(context); });
  tab(context, "Match", Tab::match, wanted, [&] { draw_match(context); });
  tab(context, "Glitches", Tab::glitches, wanted, [&] { draw_glitch_list(context); });
  tab(context, "Branches", Tab::branches, wanted, [&] { draw_branches(context); });
  ImGui::EndTabBar();
}

void Workbench::draw_right(const Context& context) {
  if (!begin_tabs("right")) return;
  const Tab wanted = std::exchange(view_.right_tab, Tab::none);
  tab(context, "Inspector", Tab::inspector, wanted,
      [&] { session_->focus() != nullptr ? draw_shot_inspector(context) : draw_body_inspector(context); });
  tab(context, "Inputs", Tab::inputs, wanted, [&] { panels_->document.inputs.draw(context); });
  tab(context, "World", Tab::world, wanted, [&] { panels_->document.world.draw(context); });
  tab(context, "Watch", Tab::watches, wanted, [&] { draw_watches(context); });
  tab(context, "Marks", Tab::marks, wanted, [&] { draw_marks(context); });
  ImGui::EndTabBar();
}

}  // namespace tickscope::ui
