#include "engine/analysis/subject.h"

#include <algorithm>
#include <tuple>

#include "engine/model/limits.h"
#include "engine/store/copy.h"
#include "tickscope/model/error.h"

namespace tickscope {

Subject Subject::of(const Finding& finding) {
  return {finding.ticks.first, std::string(finding.kind->title), finding.id_text(),
          std::string(finding.cause), std::string(finding.peer)};
}

std::optional<Subject> Subject::of_clip(const Header& header) try {
  const JsonDocument members("{" + header.extra + "}");
  const std::optional<JsonValue> json = members.root().find(clip_subject_key);
  return json ? std::optional(read(*json)) : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;  // The member is a game's own.
}

Subject Subject::read(JsonValue json) {
  const auto text = [&](std::string_view key) { return json.find(key) ? json.get(key).text() : ""; };
  return {Tick{json.get("tick").integer(0, limits::tick)}, text("kind"), text("id"), text("cause"),
          text("peer")};
}

void Subject::write(JsonWriter& out) const {
  out.begin_object().field("tick", tick);
  for (const auto& [key, text] :
       {std::pair{"kind", &kind}, {"id", &id}, {"cause", &cause}, {"peer", &peer}}) {
    if (!text->empty()) out.field(key, *text);
  }
  out.end_object();
}

Extra Subject::as_clip_header() const {
  JsonWriter out;
  write(out.begin_object().key(clip_subject_key));
  return out.text().substr(1);
}

std::optional<std::size_t> Subject::find_among(std::span<const Finding> findings,
                                               std::int64_t slack_ticks) const {
  std::optional<std::tuple<std::int64_t, bool, bool, bool, std::size_t>> best;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const Finding& other = findings[i];
    const std::int64_t away = std::max({other.ticks.first - tick, tick - other.ticks.last, std::int64_t{0}});
    const bool alike = other.cause == cause && other.peer == peer;
    if (away > slack_ticks || (!alike && (other.ticks.first != tick || other.id_text() != id))) continue;
    const std::tuple rank(away, other.ticks.first != tick, !alike, other.id_text() != id, i);
    if (!best || rank < *best) best = rank;
  }
  return best ? std::optional(std::get<4>(*best)) : std::nullopt;
}

}  // namespace tickscope
