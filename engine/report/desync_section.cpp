#include "engine/report/desync_section.h"

#include <fmt/core.h>

#include "engine/analysis/desync/desync_words.h"
#include "engine/analysis/desync/findings.h"
#include "engine/report/blocks.h"
#include "engine/report/html.h"

namespace tickscope {
namespace {

html::Rows as_markup(html::Rows rows) {
  for (std::vector<std::string>& row : rows) std::ranges::transform(row, row.begin(), html::escaped);
  return rows;
}

std::string rollback_table(const DesyncReport& report) {
  html::Rows rows{{"Peer", "Rollbacks", "Mean depth", "Deepest", "Confirmed to"}};
  for (const ComparedPeer& peer : report.peers) {
    const RollbackSummary& own = peer.rollbacks;
    const double mean = static_cast<double>(own.resimulated) / static_cast<double>(own.count);
    rows.push_back({peer.name, std::to_string(own.count), own.count > 0 ? fmt::format("{:.1f}", mean) : "-",
                    own.count > 0 ? std::to_string(own.deepest) : "-",
                    own.confirmed ? fmt::format("{}", *own.confirmed) : "-"});
  }
  return html::table("tnnnn", as_markup(rows));
}

}  // namespace

std::vector<std::vector<std::string>> difference_rows(const DesyncReport& report, std::size_t most) {
  const Desync& desync = *report.desync;
  html::Rows rows{{"Body", "Field"}};
  for (const ComparedPeer& peer : report.peers) rows[0].push_back(peer.name);
  for (const PeerDifference& difference : desync.differences) {
    if (rows.size() > most) break;
    rows.push_back({difference.body ? difference.body_label : "the world", difference.field});
    for (const std::optional<FieldValue>& value : difference.values)
      rows.back().push_back(value ? desync_words::brief(field_text(*value)) : "-");
  }
  if (!desync.hashes_differ()) return rows;
  rows.push_back({"the frame", "hash"});
  for (const std::optional<std::string>& hash : desync.hashes)
    rows.back().push_back(desync_words::brief(hash.value_or("-")));
  return rows;
}

std::string desync_section(const Match& match, Progress& progress) {
  if (!can_desync(match)) return "";
  const DesyncReport report = find_desync(match, {}, progress);
  std::string content;
  std::string title = report.same() ? "In sync" : "Not compared";
  if (const std::optional<Desync>& desync = report.desync) {
    constexpr std::size_t most_rows = 50;
    title =
        fmt::format("Desync at tick {}: {}", desync->tick, html::cause(desync_kind, name_of(desync->cause)));
    content =
        "<p>" + html::escaped(desync->explanation) + "</p>" +
        html::table(std::string(report.peers.size() + 2, 't'), as_markup(difference_rows(report, most_rows)));
    if (desync->differences.size() > most_rows)
      content += fmt::format("<p class=\"dim\">And {} more.</p>", desync->differences.size() - most_rows);
  }
  content += fmt::format("<p{}>{}</p>", report.desync ? " class=\"dim\"" : "", html::escaped(report.summary));
  for (const std::string& remark : report.remarks)
    content += "<p class=\"warning\">" + html::escaped(remark) + "</p>";
  const bool rolls_back =
      std::ranges::any_of(report.peers, [](const ComparedPeer& peer) { return peer.rollbacks.count > 0; });
  return "<h2>Sync between peers</h2>" + html::card(title, content) +
         (rolls_back ? html::card("Rollbacks, in ticks", rollback_table(report)) : "");
}

}  // namespace tickscope
