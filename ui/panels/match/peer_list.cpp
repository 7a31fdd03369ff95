// The peers of a match: each one's role, link and clock.
#include <fmt/core.h>

#include "engine/report/peers.h"
#include "ui/panels/list_rows.h"
#include "ui/panels/panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

void draw_peer_table(const Context& context, const Match& match) {
  Screens& screens = context.workspace().screens;
  const float row_height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
  const float height = row_height * (1.2F + std::min(static_cast<float>(match.peers.size()), 6.5F));
  if (!ImGui::BeginTable("peers", 5,
                         ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX,
                         {0, height}))
    return;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("Peer", ImGuiTableColumnFlags_WidthStretch);
  for (const char* title : {"Role", "Trip", "Loss", "Clock"})
    ImGui::TableSetupColumn(title, ImGuiTableColumnFlags_WidthFixed);
  ImGui::TableHeadersRow();
  const auto selected = [&] {
    return screens.chosen() != nullptr ? std::optional<int>(screens.chosen() - match.peers.data())
                                       : std::nullopt;
  };
  ListRows rows(context, "peers", static_cast<int>(match.peers.size()), {.selected = selected});
  for (const MatchPeer& peer : match.peers) {
    const PeerTexts texts(peer);
    const auto index = static_cast<int>(&peer - match.peers.data());
    ImGui::TableNextColumn();
    rows.row(index, peer.name, &peer == screens.chosen());
    context.mark(fmt::format("peer {}", index));
    for (const std::string& cell : {std::string(name_of(peer.role)), texts.rtt, texts.loss, texts.offset}) {
      ImGui::TableNextColumn();
      text(cell, colors().muted);
    }
  }
  ImGui::EndTable();
  if (rows.chosen() && rows.chosen()->row > 0) screens.choose(match.peers[rows.chosen()->row].name);
}

void draw_peer(const Context& context, const MatchPeer& peer) {
  const PeerTexts texts(peer);
  section(context, peer.link.partner.empty()
                       ? peer.name
                       : fmt::format("{}, and its link to {}", peer.name, peer.link.partner));
  const LinkPlots& plots = context.workspace().link_plots;
  ImGui::AlignTextToFramePadding();
  text("Plot", colors().muted);
  for (const LinkFigure figure : {LinkFigure::round_trip, LinkFigure::loss, LinkFigure::bytes}) {
    same_line_if_fits(ImGui::CalcTextSize(name_of(figure)).x + em(1));
    if (button(context, name_of(figure), plots.pinned(peer.name, figure)))
      context.workspace().pins.toggle(LinkPin{peer.name, figure});
  }
  Facts facts("peer");
  facts.add("Clock offset", texts.offset);
  facts.add("How sure", peer.clock_text(), peer.link.offset_ms ? colors().text : colors().warning);
  if (peer.link.drift_ppm.value_or(0) != 0)
    facts.add("Drift", fmt::format("{:+.0f} ppm", *peer.link.drift_ppm));
  facts.add("Ticks", texts.ticks);
}

}  // namespace

void draw_peer_list(const Context& context) {
  const Match& match = *context.workspace().current().match;
  draw_peer_table(context, match);
  if (const MatchPeer* peer = context.workspace().screens.chosen()) {
    draw_peer(context, *peer);
  } else {
    wrapped("There is only this log. Put each client's beside it to see their screens and links.",
            colors().muted);
  }
}

}  // namespace tickscope::ui
