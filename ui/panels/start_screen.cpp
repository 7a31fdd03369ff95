#include "ui/panels/start_screen.h"

#include <fmt/core.h>

#include "ui/panels/menus/user_commands.h"
#include "ui/panels/widgets.h"
#include "ui/render/imgui_version.h"
#include "ui/render/preview_painter.h"

namespace tickscope::ui {
namespace {

struct Card {
  std::string name;
  std::string title;
  std::string line;
  std::function<void()> open;
  const BundledScene* scene = nullptr;  ///< Its cured twin, if it has one, gets a second button.

  bool has_twin() const { return scene != nullptr && !scene->cured_twin.empty(); }
  /// What goes wrong in a match is a matter of several logs over time, which a small still cannot show.
  bool has_picture() const { return scene != nullptr && !scene->is_match(); }
};

struct DemoGroup {
  Complaint complaint;
  const char* name;
  const char* title;
  const char* subject;
  const char* advice;
};

constexpr std::array demo_groups{
    DemoGroup{Complaint::hit, "hit demos", "\"I hit him\"", "Lag compensation",
              "Mistakes that shipped games have made. Each opens on a shot that it spoiled."},
    DemoGroup{Complaint::pulled_back, "pulled back demos", "\"I got pulled back\"", "Prediction",
              "The client and the server move a player differently. Each opens on a correction."},
    DemoGroup{Complaint::desynced, "desync demos", "\"We desynced\"", "Rollback",
              "Two peers play air hockey. Each opens on the first frame at which their worlds differ."},
    DemoGroup{Complaint::stutter, "stutter demos", "\"He stutters\"", "Interpolation",
              "The server's players move smoothly, and a client's picture of them does not. Each opens on "
              "that screen."},
    DemoGroup{Complaint::physics, "physics demos", "\"The physics broke\"", "Physics glitches",
              "Each opens on its tick, and has a near twin that behaves."}};

std::string_view cause_label_of(const BundledScene& scene) {
  const std::optional<WantedFinding> wanted = StartAt::of_demo(scene).finding;
  return wanted ? wanted->kind->label_of(scene.cause) : "";
}

void paint_card(const Context& context, const Card& card, float picture_width, Previews& previews) {
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float left = low.x + picture_width + em(0.7F);
  list.AddText(context.fonts.bold, em(), {left, low.y + em(0.5F)},
               card.scene == nullptr ? colors().accent : colors().text,
               context.fonts.drawable(card.title).c_str());
  list.AddText(context.fonts.text, em(), {left, low.y + em(1.8F)}, colors().muted,
               context.fonts.drawable(card.line).c_str(), nullptr, high.x - left - em(0.6F));
  if (card.scene == nullptr) return;
  if (!card.scene->cause.empty()) {
    const std::string label(cause_label_of(*card.scene));
    const char* cause = label.c_str();
    list.AddText(context.fonts.text, em(),
                 {high.x - em(0.6F) - ImGui::CalcTextSize(cause).x, low.y + em(0.5F)}, colors().accent,
                 cause);
  }
  if (!card.has_picture()) return;
  const ImVec2 corner{low.x + em(0.3F), low.y + em(0.3F)};
  const ImVec2 end{low.x + picture_width, high.y - em(0.3F)};
  list.AddRectFilled(corner, end, colors().backdrop, em(0.2F));
  if (const Preview* preview = previews.find(context.catalog, *card.scene))
    paint_preview(list, context.fonts, corner, from_imgui(end) - from_imgui(corner), preview->recording,
                  preview->shot, preview->glitch);
}

/// In as many columns as fit, each at least `least_em` wide, and as tall as the longest text needs.
void draw_cards(const Context& context, const std::vector<Card>& cards, float least_em, Previews& previews) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float room = ImGui::GetContentRegionAvail().x + gap;
  int columns = std::max(static_cast<int>(room / em(least_em)), 1);
  if (cards.size() == 5 && columns == 4) columns = 3;
  const float picture_width = cards[0].has_picture() ? em(6.4F) : 0;
  const float twin_width = cards[0].has_twin() ? em(3.3F) : 0;
  ImVec2 size{std::floor(room / static_cast<float>(columns)) - gap - twin_width, picture_width * 0.7F};
  for (const Card& card : cards) {
    const float wrap = size.x - picture_width - em(0.7F) - em(0.6F);
    size.y = std::max(size.y, ImGui::CalcTextSize(card.line.c_str(), nullptr, false, wrap).y + em(2.4F));
  }
  size.y = std::floor(size.y);
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const Card& card = cards[i];
    if (i % columns != 0) ImGui::SameLine();
    if (ImGui::Button(("##" + card.name).c_str(), size)) card.open();
    context.mark(card.name);
    if (ImGui::IsItemVisible()) paint_card(context, card, picture_width, previews);
    if (!card.has_twin()) continue;
    const BundledScene& twin =
        *std::ranges::find(context.catalog.scenes(), card.scene->cured_twin, &BundledScene::name);
    ImGui::SameLine(0, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    if (ImGui::Button(("Cured##" + twin.name).c_str(), {twin_width - 1, size.y}))
      context.issue(command::RunScene{twin.name, twin.title});
    ImGui::PopStyleVar();
    context.mark(twin.name);
    tooltip(twin.description);
  }
}

std::vector<Card> ways_in(const Context& context) {
  const auto titled = [](const char* icon, const char* title) { return fmt::format("{}  {}", icon, title); };
  return {
      {"play arena", titled(icons::crosshairs, "Play the arena"),
       "Fight bots over a laggy link, then see both sides of each shot.",
       [&] { run_command(context, "arena"); }},
      {"watch demo", titled(icons::film, "Watch a demo match"),
       "A minute of bots at play. Press N for each disputed shot.",
       [&] { context.issue(command::RunScene{"arena", "Demo match"}); }},
      {"demo logs", titled(icons::peers, "A log from each peer"),
       "A server's log and its clients', joined. See every screen.",
       [&] { run_command(context, "demo logs"); }},
      {"open file", titled(icons::folder, "Open a file"),
       "A recording, a scene or a folder of logs. Or drop it here.", [&] { run_command(context, "open"); }},
      {"play sandbox", titled(icons::cubes, "Play in the sandbox"),
       "Push bodies about, or draw a scene of your own.", [&] { run_command(context, "sandbox"); }}};
}

std::vector<Card> scene_cards(const Context& context,
                              const std::function<bool(const BundledScene&)>& belongs) {
  std::vector<Card> cards;
  for (const BundledScene& scene : context.catalog.scenes()) {
    if (!belongs(scene)) continue;
    const auto open = [&] {
      scene.own ? context.issue(command::PlayScene{scene.name})
                : context.issue(command::RunScene{scene.name, scene.title});
    };
    cards.push_back({scene.name, scene.title, scene.description, open, &scene});
  }
  return cards;
}

void draw_own_games(const Context& context, Previews& previews) {
  const std::vector<Card> cards = scene_cards(context, &BundledScene::own);
  if (cards.empty()) return;
  section(context, "Your games");
  draw_cards(context, cards, 23, previews);
}

/// True when it is clicked.
bool draw_group_tab(const Context& context, const DemoGroup& group, float width, bool chosen) {
  ImGui::PushStyleColor(ImGuiCol_Button, chosen ? faded(colors().accent, 0.25F) : colors().raised);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, chosen ? faded(colors().accent, 0.3F) : colors().hovered);
  const bool clicked = ImGui::Button(fmt::format("##{}", group.name).c_str(), {width, em(3.2F)});
  ImGui::PopStyleColor(2);
  context.mark(group.name);
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const auto count = std::ranges::count(context.catalog.scenes(), group.complaint, &BundledScene::complaint);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(low, high, true);
  list.AddText(context.fonts.bold, em(), {low.x + em(0.7F), low.y + em(0.4F)}, colors().text, group.title);
  list.AddText(context.fonts.text, em(), {low.x + em(0.7F), low.y + em(1.6F)},
               chosen ? colors().text : colors().muted,
               fmt::format("{}, {} demos", group.subject, count).c_str());
  if (chosen) list.AddRectFilled({low.x, high.y - em(0.15F)}, high, colors().accent);
  list.PopClipRect();
  return clicked;
}

void draw_recent(const Context& context) {
  const std::vector<std::string> recent = context.view.settings.recent;
  if (recent.empty()) return;
  section(context, "Recent files");
  for (std::size_t i = 0; i < recent.size(); ++i) {
    const std::string name =
        fmt::format("{}  {}", icons::file, shortened_text(last_name_of(recent[i]), em(16)));
    if (i > 0) same_line_if_fits(ImGui::CalcTextSize(name.c_str()).x + em(1));
    if (button(context, inert_label(name), false, fmt::format("recent {}", i)))
      context.issue(command::UseFile{FilePurpose::open, recent[i]});
    tooltip(recent[i]);
  }
}

}  // namespace

void StartScreen::draw_unsaved(const Context& context) {
  if (!unsaved_) unsaved_ = context.session.services().unsaved.offered();
  if (unsaved_->empty()) return;
  section(context, "Recordings that were not saved");
  ImGui::BeginChild("unsaved", {0, ImGui::GetFrameHeightWithSpacing() *
                                       std::min(static_cast<float>(unsaved_->size()), 3.5F)});
  for (std::size_t i = 0; i < unsaved_->size(); ++i) {
    const std::filesystem::path path = (*unsaved_)[i];
    if (button(context, "Open", true, fmt::format("recover {}", i)))
      context.issue(command::UseFile{FilePurpose::open, path});
    ImGui::SameLine();
    if (button(context, to_discard_ == path ? "Discard for good?" : "Discard", false,
               fmt::format("discard {}", i)) &&
        std::exchange(to_discard_, path) == path) {
      context.session.services().attempt([&] { std::filesystem::remove(path); });
      unsaved_ = context.session.services().unsaved.offered();
    }
    ImGui::SameLine();
    text(path.stem().string() + (path.extension() == ".json" ? ", a scene" : ""));
  }
  ImGui::EndChild();
}

void StartScreen::draw_demos(const Context& context, Previews& previews) {
  section(context, "Demos: what does the player say?");
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float width = std::floor((ImGui::GetContentRegionAvail().x + gap) / demo_groups.size()) - gap;
  for (const DemoGroup& group : demo_groups) {
    if (&group != demo_groups.data()) ImGui::SameLine();
    if (draw_group_tab(context, group, width, group.complaint == complaint_)) complaint_ = group.complaint;
  }
  wrapped(std::ranges::find(demo_groups, complaint_, &DemoGroup::complaint)->advice, colors().muted);
  draw_cards(context,
             scene_cards(context, [&](const BundledScene& scene) { return scene.complaint == complaint_; }),
             23, previews);
}

void StartScreen::draw(const Context& context, Previews& previews) {
  const float margin = std::max(em(1), std::floor((ImGui::GetContentRegionAvail().x - em(98)) / 2));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {margin, em(1)});
  compat::begin_child("start", {}, true);
  ImGui::PopStyleVar();
  ImGui::PushFont(context.fonts.title);
  text("Tickscope");
  ImGui::PopFont();
  wrapped("A time-travel debugger for 2D physics and netcode. Ctrl+P finds any command.", colors().muted);
  draw_own_games(context, previews);
  ImGui::Dummy({0, em(0.2F)});
  draw_cards(context, ways_in(context), std::max(15.0F, ImGui::GetContentRegionAvail().x / em() / 5.5F),
             previews);
  draw_unsaved(context);
  draw_recent(context);
  draw_demos(context, previews);
  ImGui::EndChild();
}

}  // namespace tickscope::ui
