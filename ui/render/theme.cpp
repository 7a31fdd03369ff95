#include "ui/render/theme.h"

#include "ui/render/imgui_version.h"

namespace tickscope::ui {
namespace {

constexpr ImU32 rgb(ImU32 hex) { return IM_COL32((hex >> 16) & 0xFF, (hex >> 8) & 0xFF, hex & 0xFF, 0xFF); }

constexpr Colors dark_colors{
    .backdrop = rgb(0x141619),
    .surface = rgb(0x1D2025),
    .raised = rgb(0x292D34),
    .hovered = rgb(0x363B45),
    .border = rgb(0x30353D),
    .text = rgb(0xE2E5EA),
    .muted = rgb(0x929AA7),
    .accent = rgb(0x8B87FF),
    .good = rgb(0x62C98D),
    .warning = rgb(0xE5C35C),
    .bad = rgb(0xF4717A),
    .gifted = rgb(0xD98CF0),
    .shooter_saw = rgb(0xFFB13D),
    .server_tested = rgb(0x3DD6F0),
    .present = rgb(0x8D95A3),
    .static_body = rgb(0x69717F),
    .kinematic_body = rgb(0x7FB3A6),
    .dynamic_body = rgb(0xC4A984),
    .joint = rgb(0x86C7B8),
    .contact = rgb(0xFF8A65),
    .velocity = rgb(0xA5D66F),
    .asleep = rgb(0x6F86D6),
    .glitch = rgb(0xFF7F50),
    .compared = rgb(0xE58FD0),
    .teams = {rgb(0xF0706C), rgb(0x6AA5FF), rgb(0x72CF82), rgb(0xE8D060), rgb(0xC792EA), rgb(0xFF9E64)}};

constexpr Colors light_colors{
    .backdrop = rgb(0xFFFFFF),
    .surface = rgb(0xF3F4F6),
    .raised = rgb(0xE2E5EA),
    .hovered = rgb(0xD0D5DD),
    .border = rgb(0xCDD2DA),
    .text = rgb(0x1B1E24),
    .muted = rgb(0x58606E),
    .accent = rgb(0x5650DC),
    .good = rgb(0x17783F),
    .warning = rgb(0x8A6400),
    .bad = rgb(0xC62835),
    .gifted = rgb(0x9830B8),
    .shooter_saw = rgb(0xB86200),
    .server_tested = rgb(0x007C99),
    .present = rgb(0x747D8C),
    .static_body = rgb(0x7C8492),
    .kinematic_body = rgb(0x2F8570),
    .dynamic_body = rgb(0x9A6F33),
    .joint = rgb(0x1F8570),
    .contact = rgb(0xDC4A1C),
    .velocity = rgb(0x4A8413),
    .asleep = rgb(0x4560C0),
    .glitch = rgb(0xCC4410),
    .compared = rgb(0xB8389A),
    .teams = {rgb(0xCF3430), rgb(0x2066D6), rgb(0x23853A), rgb(0x917600), rgb(0x8544B8), rgb(0xC75B12)}};

// Like ImGui's own style, it is read by every widget; so it lives where ImGui's does, and is not passed
// around.
thread_local const Colors* theme = &dark_colors;

}  // namespace

const Colors& colors() { return *theme; }

ImU32 color_of(const Verdict& verdict) {
  return verdict.claimed_part.empty() ? color_of(verdict.outcome) : colors().warning;
}

ImU32 color_of(Outcome outcome) {
  switch (outcome) {
    case Outcome::agreed: return colors().good;
    case Outcome::denied: return colors().bad;
    case Outcome::gifted: return colors().gifted;
    case Outcome::unknown: break;
  }
  return colors().muted;
}

ImU32 color_of(const BodyDef& body) {
  const std::string& team = body.team.name;
  if (team.empty())
    return body.is_static()                   ? colors().static_body
           : body.kind == BodyKind::kinematic ? colors().kinematic_body
                                              : colors().dynamic_body;
  constexpr std::array named{"red", "blue", "green", "yellow", "purple", "orange"};
  std::size_t index = std::ranges::find(named, team) - named.begin();
  if (index == named.size()) {
    for (const char letter : team) index += static_cast<unsigned char>(letter);
  }
  return colors().teams[index % colors().teams.size()];
}

void apply_theme(bool light, float font_height) {
  theme = light ? &light_colors : &dark_colors;
  light ? ImGui::StyleColorsLight() : ImGui::StyleColorsDark();
  const auto em = [&](float count) { return std::round(count * font_height); };
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {em(0.65F), em(0.55F)};
  style.FramePadding = {em(0.5F), em(0.26F)};
  style.CellPadding = {em(0.3F), em(0.14F)};
  style.ItemSpacing = {em(0.45F), em(0.38F)};
  style.ItemInnerSpacing = {em(0.3F), em(0.3F)};
  style.IndentSpacing = em(1);
  style.ScrollbarSize = em(0.7F);
  style.GrabMinSize = em(0.6F);
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.ScrollbarRounding = em(0.25F);
  style.PopupRounding = style.WindowRounding = em(0.35F);
  style.WindowBorderSize = 0;

  const auto set = [&](std::initializer_list<ImGuiCol> slots, ImU32 color) {
    for (const ImGuiCol slot : slots) style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(color);
  };
  set({ImGuiCol_Text}, colors().text);
  set({ImGuiCol_TextDisabled}, colors().muted);
  set({ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_MenuBarBg, ImGuiCol_TableHeaderBg}, colors().surface);
  set({ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab, ImGuiCol_TableRowBg}, 0);
  set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong},
      colors().border);
  set({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, colors().raised);
  set({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_TabHovered,
       ImGuiCol_ScrollbarGrab},
      colors().hovered);
  set({ImGuiCol_HeaderHovered}, faded(colors().accent, 0.2F));
  set({ImGuiCol_Header, ImGuiCol_TextSelectedBg}, faded(colors().accent, 0.3F));
  set({ImGuiCol_HeaderActive, ImGuiCol_ButtonActive}, faded(colors().accent, 0.55F));
  set({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram, ImGuiCol_SeparatorHovered,
       ImGuiCol_SeparatorActive},
      colors().accent);
  set({ImGuiCol_TableRowBgAlt}, faded(colors().text, 0.025F));
  set({ImGuiCol_ModalWindowDimBg}, faded(dark_colors.backdrop, light ? 0.35F : 0.7F));
  compat::color_tabs(style, {}, ImGui::ColorConvertU32ToFloat4(colors().hovered));
}

}  // namespace tickscope::ui
