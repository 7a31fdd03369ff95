#include "engine/analysis/diff/pairing.h"

namespace tickscope {
namespace {

/// Times this close are one moment. A clock that counts from 1970 rounds by a quarter of it.
constexpr double same_moment_ms = 1e-3;

}  // namespace

double Pairing::Side::shared_ms(Tick tick) const {
  if (clock != nullptr) return clock->to_match(recording->time_ms(tick));
  const Tick first = recording->ticks().first;
  return recording->time_ms(tick) - recording->time_ms(first) + steady_ms(first, recording->header().tick_hz);
}

Tick Pairing::Side::tick_at(double time_ms) const {
  const Tick first = recording->ticks().first;
  return recording->tick_at(same_moment_ms + (clock != nullptr
                                                  ? clock->to_own(time_ms)
                                                  : time_ms - shared_ms(first) + recording->time_ms(first)));
}

bool Pairing::Side::covers(double time_ms) const {
  return !recording->empty() && time_ms >= shared_ms(recording->ticks().first) - same_moment_ms &&
         time_ms <= shared_ms(recording->ticks().last) + same_moment_ms;
}

Instant Pairing::Side::at(double time_ms) const {
  const Tick tick = tick_at(time_ms);
  Frame frame = recording->frame(tick);
  const double past_ms = time_ms - shared_ms(tick);
  if (past_ms <= same_moment_ms || tick == recording->ticks().last) return {std::move(frame), std::nullopt};
  Frame next = recording->frame(tick + 1);
  frame = blend(std::move(frame), next, past_ms / std::max(shared_ms(tick + 1) - shared_ms(tick), past_ms));
  frame.lost = frame.lost || next.lost;
  return {std::move(frame), std::move(next)};
}

Pairing::Pairing(const Recording& a, const Recording& b)
    : sides_{{{&a}, {&b}}}, by_time_(a.header().tick_hz != b.header().tick_hz) {}

Pairing::Pairing(const MatchPeer& a, const MatchPeer& b)
    : sides_{{{&a.recording, &a.link.clock}, {&b.recording, &b.link.clock}}},
      by_time_(a.name != b.name && (a.role != Role::peer || b.role != Role::peer)) {}

TickRange Pairing::covered(const Side& own, const Side& other) const {
  constexpr TickRange none{Tick{1}, Tick{0}};
  if (a().empty() || b().empty()) return none;
  const TickRange mine = own.recording->ticks();
  const TickRange theirs = other.recording->ticks();
  if (!by_time_)
    return {std::max(mine.first, theirs.first),
            std::min({mine.last, theirs.last, stop_.value_or(mine.last)})};
  TickRange range{own.tick_at(other.shared_ms(theirs.first)), own.tick_at(other.shared_ms(theirs.last))};
  if (!other.covers(own.shared_ms(range.first))) ++range.first;
  return other.covers(own.shared_ms(range.last)) ? range : none;
}

TickRange Pairing::common() const { return covered(sides_[0], sides_[1]); }

std::optional<Frame> Pairing::frame_of_b(Tick tick, Tick next, double share) const {
  if (!by_time_) {
    if (!b().ticks().contains(tick)) return std::nullopt;
    return blend(b().frame(tick), b().frame(next), share);
  }
  const double time_ms = std::lerp(a_ms(tick), a_ms(next), share);
  return sides_[1].covers(time_ms) ? std::optional(sides_[1].at(time_ms).frame) : std::nullopt;
}

void Pairing::walk(Progress& progress,
                   const std::function<bool(const Instant&, const Instant&)>& take) const {
  // The slower one's poses are taken as they are, since blending them would lose the most.
  const bool b_leads = by_time_ && b().header().tick_hz < a().header().tick_hz;
  const Side& lead = sides_[b_leads ? 1 : 0];
  const Side& other = sides_[b_leads ? 0 : 1];
  const TickRange range = covered(lead, other);
  const Tick end = range.last + 1;
  for (Tick tick = range.first; tick < end;) {
    progress.report(static_cast<double>(tick - range.first), static_cast<double>(range.last - range.first));
    const Instant own{lead.recording->frame(tick), std::nullopt};
    const Instant theirs =
        by_time_ ? other.at(lead.shared_ms(tick)) : Instant{other.recording->frame(tick), std::nullopt};
    if (!(b_leads ? take(theirs, own) : take(own, theirs))) return;
    std::optional<Tick> their_next = other.recording->next_stored(theirs.frame.tick);
    if (by_time_ && their_next) their_next = std::max(lead.tick_at(other.shared_ms(*their_next)), tick + 1);
    tick = std::min(lead.recording->next_stored(tick).value_or(end), their_next.value_or(end));
  }
}

// One spawn makes a new layout, in which all other ids are known already.
void BodyPairs::translate_ids_of(const Frame& b) {
  std::swap(translated_, translated_before_);
  translated_.clear();
  auto known = translated_before_.begin();
  for (const LayoutBody& body : b.bodies()) {
    while (known != translated_before_.end() && known->in_b < body.id) ++known;
    const bool is_known = known != translated_before_.end() && known->in_b == body.id && known->in_a;
    translated_.push_back(is_known ? *known : Translated{body.id, translate(body.id, *b_, *a_)});
  }
}

const std::vector<BodySlots>& BodyPairs::of(const Frame& a, const Frame& b) {
  if (layouts_.first == a.layout && layouts_.second == b.layout) return slots_;
  layouts_ = {a.layout, b.layout};
  translate_ids_of(b);
  slots_.clear();
  for (std::size_t i = 0; i < a.bodies().size(); ++i) slots_.push_back({i, std::nullopt});
  for (std::size_t i = 0; i < b.bodies().size(); ++i) {
    const std::optional<BodyId> id = translated_[i].in_a;
    if (i < a.bodies().size() && a.bodies()[i].id == id) {
      slots_[i].b = i;
    } else if (const LayoutBody* twin = id ? a.layout->find(*id) : nullptr) {
      slots_[twin - a.bodies().data()].b = i;
    } else {
      slots_.push_back({std::nullopt, i});
    }
  }
  std::ranges::inplace_merge(
      slots_, slots_.begin() + std::ssize(a.bodies()), {},
      [&](const BodySlots& slots) { return slots.a ? a.bodies()[*slots.a].id : b.bodies()[*slots.b].id; });
  return slots_;
}

}  // namespace tickscope
