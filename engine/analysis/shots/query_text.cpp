// The sentence for a server whose query did not report what its own poses give.
#include <fmt/core.h>

#include "engine/analysis/shots/explanation.h"

namespace tickscope {

CauseStory query_story(const Sides& sides, const Attempt& right) {
  using Form = Symptom::Form;
  const AttackQuery& query = right.query;
  const Call& due = right.call;
  const Call& reported = sides.decision;
  const auto size = [&](double length) { return length_text(length, sides.past.header()); };
  const auto told = [&](Form form, const std::string& clause) {
    return CauseStory{fmt::format("The server's {} is at fault: on its own poses and shapes the {} {}.",
                                  query.area != nullptr ? "overlap test" : "ray query", query.noun(), clause),
                      {form, reported.part}};
  };
  const std::vector<Hit> hits = query.hits_in(sides.server);
  const auto nearest = std::ranges::find(hits, due.body, &Hit::body);
  const bool meets = nearest != hits.end();
  const std::string first =
      !meets                  ? ""
      : query.area != nullptr ? "overlaps " + call_text(sides, due)
                              : fmt::format("meets {} at {}", call_text(sides, due), size(nearest->distance));
  if (!reported.body) return told(Form::dropped_hit, first);
  if (due.body == reported.body) {
    // A small error in an unlogged pose gives another part too, so only the whole match can show a ranking.
    if (std::ranges::count(sides.test.rules.parts, reported.part) == 0) return told(Form::other, first);
    return told(Form::server_ranks,
                fmt::format("{} first. The server ranks the {} above the {}, and the client does not", first,
                            reported.part, due.part));
  }
  const std::string name = sides.label(*reported.body);
  if (meets && sides.impact) {
    const auto origin_distance = [&](BodyId id) {
      return length(widen(sides.server.find(id)->pose.position) - query.ray.origin);
    };
    const Form form = due.is_static ? Form::through_wall
                      : !query.pierce && origin_distance(*reported.body) < origin_distance(*due.body)
                          ? Form::nearer_origin
                          : Form::dropped_hit;
    return told(form, fmt::format("{}, {} before {}", first,
                                  size(std::max(0.0, sides.impact->distance - nearest->distance)), name));
  }
  const std::optional<double> gap = query.gap_to(sides.server, *reported.body);
  const char* absence = sides.server.find(*reported.body) != nullptr ? "left out of the test" : "not there";
  return told(
      reported.counts() ? Form::phantom_hit : Form::dropped_hit,
      (meets ? first + " and " : "") + (gap ? fmt::format("misses {} by {}", name, size(*gap))
                                            : fmt::format("cannot hit {}, which is {}", name, absence)));
}

}  // namespace tickscope
