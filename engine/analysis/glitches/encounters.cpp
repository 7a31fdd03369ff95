#include "engine/analysis/glitches/encounters.h"

namespace tickscope::glitches {
namespace {

constexpr int noticed_steps = 2;

std::optional<BodyId> unless_static(const Body& body) {
  return body.def().is_static() ? std::nullopt : std::optional(body.id);
}

template <class T>
std::pair<T, T> in_order(const T& a, const T& b) {
  return b < a ? std::pair(b, a) : std::pair(a, b);
}

}  // namespace

void Encounters::Tally::add(const Meeting& meeting) {
  held += meeting.in_contact || meeting.deep_steps == 0 ? 1 : 0;
  passed += !meeting.in_contact && meeting.deep_steps >= noticed_steps ? 1 : 0;
}

void Encounters::look(const Step& step) {
  from_engine_ = step.traits.logs_materials;
  saw_contacts_ |= !step.frame.contacts.empty();
  std::map<Pair, Meeting> meetings;
  for (const Near& near : step.nears) {
    const bool deep = -near.gap > std::min(step.limits.penetration_depth, near.piece_a->inner);
    // An engine's contacts say which pairs it holds, so there only overlaps need following.
    if (near.gap > touching_gap || (from_engine_ && !deep)) continue;
    const Body& a = step.bodies[near.a];
    const Body& b = step.bodies[near.b];
    Meeting& meeting = meetings[in_order(unless_static(a), unless_static(b))];
    meeting.deep_steps |= deep ? 1 : 0;
    for (const Body* body : {&a, &b}) {
      if (!body->def().is_static() && !sorts_.contains(body->id))
        sorts_[body->id] = {body->def().name, body->solid->reach};
    }
  }
  for (const Contact& contact : meetings.empty() ? std::span<const Contact>() : step.frame.contacts) {
    const Body* a = step.find(contact.a);
    const Body* b = step.find(contact.b);
    if (a == nullptr || b == nullptr) continue;
    if (const auto found = meetings.find(in_order(unless_static(*a), unless_static(*b)));
        found != meetings.end())
      found->second.in_contact = true;
  }
  for (const auto& [pair, earlier] : meetings_) {
    if (const auto found = meetings.find(pair); found != meetings.end()) {
      found->second.deep_steps += earlier.deep_steps;
      found->second.in_contact |= earlier.in_contact;
    } else {
      tallies_[pair].add(earlier);
    }
  }
  meetings_ = std::move(meetings);
}

std::function<bool(const Episode&)> Encounters::judge() const {
  std::map<Pair, Tally> tallies = tallies_;
  // A pair that is still in each other may be stuck. Only a missing contact tells that it is not.
  for (const auto& [pair, meeting] : meetings_) {
    if (from_engine_ || meeting.deep_steps == 0) tallies[pair].add(meeting);
  }
  // Bodies are of a sort if they share a name, or else a size.
  std::map<std::string, int> named;
  for (const auto& [id, sort] : sorts_) ++named[sort.name];
  const auto sorts_of = [this, named](const Pair& pair) {
    const auto sort_of = [&](std::optional<BodyId> id) {
      if (!id) return Sort{"", -1};
      const auto found = sorts_.find(*id);
      if (found == sorts_.end()) return Sort{"", -2};
      const Sort& sort = found->second;
      return !sort.name.empty() && named.at(sort.name) > 1 ? Sort{sort.name} : Sort{"", sort.reach};
    };
    return in_order(sort_of(pair.first), sort_of(pair.second));
  };
  std::map<std::pair<Sort, Sort>, Tally> by_sort;
  for (const auto& [pair, tally] : tallies) {
    Tally& sum = by_sort[sorts_of(pair)];
    sum.held += tally.held;
    sum.passed += tally.passed;
  }
  return [this, tallies, by_sort, sorts_of](const Episode& episode) {
    if (episode.bodies.empty() ||
        (episode.kind != GlitchKind::tunnelling && episode.kind != GlitchKind::penetration))
      return true;
    const Pair pair = in_order(std::optional(episode.movers[0]),
                               episode.has_scenery() ? std::nullopt : std::optional(episode.movers[1]));
    const auto at = [](const auto& all, const auto& key) {
      return all.contains(key) ? all.at(key) : Tally{};
    };
    if (from_engine_) return !saw_contacts_ || at(tallies, pair).passed == 0 || at(tallies, pair).held > 0;
    const Tally tally = at(by_sort, sorts_of(pair));
    return episode.needs_proof ? tally.held > 2 * tally.passed
                               : tally.passed < 2 || tally.passed <= tally.held;
  };
}

}  // namespace tickscope::glitches
