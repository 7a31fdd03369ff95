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
  const BundledScene* scene =
      nullptr;  ///< Whose picture it shows, and whose cured twin gets a second button.

  bool has_twin() const { return scene != nullptr && !scene->cured_twin.empty(); }
};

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
  const float picture_width = cards[0].scene == nullptr ? 0 : em(7);
  const float twin_width = cards[0].has_twin() ? em(3.3F) : 0;
  ImVec2 size{std::floor(room / static_cast<float>(columns)) - gap - twin_width, picture_width * 0.72F};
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
  return {{"play arena", titled(icons::crosshairs, "Play the arena"),
           "Fight bots over a laggy link, then see each shot as you saw it and as the server did.",
           [&] { run_command(context, "arena"); }},
          {"watch demo", titled(icons::film, "Watch a demo match"),
           "A minute of bots at play. Scrub it, and press N for the next disputed shot.",
           [&] { context.issue(command::RunScene{"arena", "Demo match"}); }},
          {"demo logs", titled(icons::peers, "A log from each peer"),
           "A server's log and its clients', joined. See each screen, and every message.",
           [&] { run_command(context, "demo logs"); }},
          {"open file", titled(icons::folder, "Open a file"),
           "A recording, a scene, or a folder of your game's logs. Or drop it on this window.",
           [&] { run_command(context, "open"); }},
          {"play sandbox", titled(icons::cubes, "Play in the sandbox"),
           "Drag, push and drive bodies, then go back in time and change what you did.",
           [&] { run_command(context, "sandbox"); }}};
}

void draw_scenes(const Context& context, const char* title, bool (*belongs)(const BundledScene&),
                 Previews& previews) {
  std::vector<Card> cards;
  for (const BundledScene& scene : context.catalog.scenes()) {
    if (!belongs(scene)) continue;
    const auto open = [&] {
      scene.own ? context.issue(command::PlayScene{scene.name})
                : context.issue(command::RunScene{scene.name, scene.title});
    };
    cards.push_back({scene.name, scene.title, scene.description, open, &scene});
  }
  if (cards.empty()) return;
  section(context, title);
  draw_cards(context, cards, 23, previews);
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
    text(path.stem().string());
  }
  ImGui::EndChild();
}

void StartScreen::draw(const Context& context, Previews& previews) {
  const float margin = std::max(em(1), std::floor((ImGui::GetContentRegionAvail().x - em(98)) / 2));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {margin, em(1)});
  compat::begin_child("start", {}, true);
  ImGui::PopStyleVar();
  ImGui::PushFont(context.fonts.title);
  text("Tickscope");
  ImGui::PopFont();
  wrapped("A time-travel debugger for 2D physics and hit registration. Ctrl+P finds any command.",
          colors().muted);
  draw_scenes(context, "Your games", [](const BundledScene& scene) { return scene.own; }, previews);
  ImGui::Dummy({0, em(0.2F)});
  draw_cards(context, ways_in(context), std::max(15.0F, ImGui::GetContentRegionAvail().x / em() / 5.5F),
             previews);
  draw_unsaved(context);
  draw_recent(context);
  draw_scenes(
      context, "Mistakes that shipped games have made. Each opens on a shot that it spoiled.",
      [](const BundledScene& scene) { return scene.complaint == Complaint::hit; }, previews);
  draw_scenes(
      context, "Physics glitches. Each opens on its tick, and has a near twin that behaves.",
      [](const BundledScene& scene) { return scene.glitch.has_value(); }, previews);
  ImGui::EndChild();
}

}  // namespace tickscope::ui
