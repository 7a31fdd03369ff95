#include "engine/report/picture_section.h"

#include <fmt/core.h>

#include "engine/analysis/picture/findings.h"
#include "engine/report/blocks.h"
#include "engine/report/html.h"

namespace tickscope {

std::string picture_section(const Match& match, const std::optional<std::string>& peer, Progress& progress) {
  std::vector<const MatchPeer*> clients = clients_of(match);
  if (clients.empty()) return "";
  if (const MatchPeer& chosen = match.peer(peer); chosen.role == Role::client) clients = {&chosen};

  html::Rows totals{{"Player", "Stalls", "Smears", "Times it dithered"}};
  html::Rows faults{{"Player", "Its tick", "Kind", "Reason", "Explanation"}};
  std::string gaps;
  const std::vector<PictureReport> reports = find_picture_faults(match, clients, {}, progress);
  for (std::size_t i = 0; i < clients.size(); ++i) {
    const PictureReport& report = reports[i];
    const std::string name = html::escaped(clients[i]->name);
    std::array<int, names_of(PictureKind{}).size()> counts{};
    for (const PictureFault& fault : report.faults) {
      counts[raw(fault.kind)] += fault.count;
      faults.push_back({name, fmt::format("{}", fault.ticks.first),
                        html::cause(picture_kind, name_of(fault.kind)),
                        html::escaped(reason_label(fault.reason)), html::escaped(fault.message)});
    }
    totals.push_back({name, std::to_string(counts[0]), std::to_string(counts[1]), std::to_string(counts[2])});
    for (const std::string& gap : report.unchecked)
      gaps += fmt::format("<p class=\"dim\">{}: not fully checked for {}.</p>\n", name, html::escaped(gap));
  }
  return "<h2>What the players saw</h2>" +
         (faults.size() == 1 ? html::callout("No stall, smear or dither was found.")
                             : html::card("Against the server's truth", html::table("tnnn", totals))) +
         gaps + html::folding_list("Stalls, smears and dither", "wnttt", faults);
}

}  // namespace tickscope
