#include "engine/analysis/desync/frame_check.h"

namespace tickscope {

FrameCheck::FrameCheck(std::span<PeerCursor> peers, const DesyncOptions& options, DesyncReport& report)
    : peers_(peers), options_(&options), report_(&report) {
  for (const PeerCursor& peer : peers) end_ = std::max(end_, peer.facts().ticks.last);
}

StateDiff::Scope FrameCheck::scope_of(const PeerCursor& peer) const {
  if (!peer.present()) return {false, false};
  const bool holds = silence_ == Silence::unchanged && !peer.facts().leaves_out_frames;
  return {peer.logs_bodies() && (holds || peer.has_frame()), holds || peer.has_fields()};
}

StateDiff& FrameCheck::diff_of(std::size_t a, std::size_t b) {
  return diffs_.try_emplace({a, b}, peers_[a].ids(), peers_[b].ids(), *options_).first->second;
}

bool FrameCheck::has_say(std::size_t peer, const StateName& name, bool is_set) {
  PeerCursor& own = peers_[peer];
  if (own.may_be_cut(end_) && own.may_lack_record_of(name)) return false;
  if (is_set) return true;
  if (own.state().damaged) return false;
  if (own.field_names().contains(name.field)) return true;
  // A name that a peer never sets is one that it does not log, unless the hashes part as it appears.
  const Tick first = report_->unshared_fields.try_emplace(name.field, tick_).first->second;
  return new_fields_count_ && first == tick_ && !own.field_names().empty();
}

bool FrameCheck::compare_pair(std::size_t a, std::size_t b, std::vector<StateName>& names, Result& result) {
  const std::array scopes{scope_of(peers_[a]), scope_of(peers_[b])};
  const StateDiff::Scope both{scopes[0].poses && scopes[1].poses, scopes[0].fields && scopes[1].fields};
  bool whole = both.poses == scopes[1].poses && both.fields == scopes[1].fields;
  if (!both.poses && !both.fields) return whole;
  const PassState& in_a = peers_[a].state();
  const PassState& in_b = peers_[b].state();
  StateDiff& diff = diff_of(a, b);
  const StateDiff::Shared shared = diff.compare(in_a, in_b, both, [&](const StateDiff::Mismatch& mismatch) {
    whole = false;
    if (mismatch.part == StateName::Part::velocity && result.velocity) return;
    StateName name = diff.name_of(mismatch, in_a, in_b);
    if (mismatch.part == StateName::Part::velocity) {
      result.velocity = with_values(std::move(name));
    } else if (has_say(a, name, mismatch.a != nullptr) && has_say(b, name, mismatch.b != nullptr)) {
      names.push_back(std::move(name));
      result.compared[a] = result.compared[b] = true;
    } else if ((mismatch.a == nullptr ? in_a : in_b).damaged) {
      const PeerCursor& known = peers_[mismatch.a == nullptr ? b : a];
      result.has_unknown_field |= known.before() && value_in(*known.before(), known.ids(), name) !=
                                                        value_in(known.state(), known.ids(), name);
    }
  });
  result.shared.bodies = std::max(result.shared.bodies, shared.bodies);
  result.shared.fields = std::max(result.shared.fields, shared.fields);
  if (shared.bodies + shared.fields > 0) result.compared[a] = result.compared[b] = true;
  had_near_miss_ = had_near_miss_ || shared.near_miss;
  return whole && !shared.near_miss;
}

PeerDifference FrameCheck::with_values(StateName name) {
  PeerDifference difference{std::move(name)};
  StateName body = difference;
  body.part = StateName::Part::exists;
  for (std::size_t i = 0; i < peers_.size(); ++i) {
    const PeerCursor& peer = peers_[i];
    std::optional<FieldValue>& value = difference.values.emplace_back();
    const bool is_field = difference.part == StateName::Part::field;
    if (!(is_field ? scope_of(peer).fields : scope_of(peer).poses)) continue;
    value = value_in(peer.state(), peer.ids(), difference);
    if (!is_field || (body.body && value_in(peer.state(), peer.ids(), body) == FieldValue(false))) continue;
    value = has_say(i, difference, value.has_value()) ? std::optional(value.value_or(FieldValue()))
                                                      : std::nullopt;
  }
  return difference;
}

void FrameCheck::compare_states(Result& result) {
  std::vector<StateName> names;
  // Those that equal the first peer equal each other, so one round is usually enough.
  bool settled = false;
  for (std::size_t a = 0; a < peers_.size() && !settled; ++a) {
    settled = true;
    for (std::size_t b = a + 1; b < peers_.size(); ++b)
      settled = compare_pair(a, b, names, result) && settled;
  }
  std::ranges::sort(names, listed_before);
  for (StateName& name : names) {
    if (result.differences.empty() || listed_before(result.differences.back(), name))
      result.differences.push_back(with_values(std::move(name)));
  }
}

void FrameCheck::compare_hashes(Result& result) {
  if (options_->ignored.contains("hash")) return;
  const auto hash_of = [&](std::size_t i) { return peers_[i].present() ? peers_[i].hash() : nullptr; };
  std::optional<std::size_t> first;
  bool differ = false;
  for (std::size_t i = 0; i < peers_.size(); ++i) {
    if (hash_of(i) == nullptr) continue;
    if (first) {
      differ = differ || *hash_of(i) != *hash_of(*first);
      result.hashed = result.compared[i] = result.compared[*first] = true;
    } else {
      first = i;
    }
  }
  if (differ && had_near_miss_ && result.differences.empty()) {
    report_->hashes_passed_over = report_->hashes_passed_over.value_or(tick_);
    result.hashed = false;
    return;
  }
  for (std::size_t i = 0; differ && i < peers_.size(); ++i)
    result.hashes.push_back(hash_of(i) != nullptr ? std::optional(*hash_of(i)) : std::nullopt);
}

FrameCheck::Result FrameCheck::at(Tick tick, Silence silence) {
  tick_ = tick;
  silence_ = silence;
  new_fields_count_ = false;
  Result result{.compared = std::vector<bool>(peers_.size())};
  compare_states(result);
  compare_hashes(result);
  if (!result.hashes.empty() && result.differences.empty() && report_->compared.ticks) {
    new_fields_count_ = true;
    compare_states(result);
  }
  return result;
}

std::optional<StateName> FrameCheck::signed_zero() {
  const auto first = std::ranges::find_if(peers_, &PeerCursor::present);
  for (auto other = first; other != peers_.end(); ++other) {
    if (other == first || !other->present()) continue;
    StateDiff& diff = diff_of(first - peers_.begin(), other - peers_.begin());
    if (auto name = diff.signed_zero(first->state(), other->state())) return name;
  }
  return std::nullopt;
}

}  // namespace tickscope
