#include "engine/analysis/desync/peer_cursor.h"

#include "engine/analysis/desync/state_diff.h"
#include "engine/analysis/desync/unsure_ticks.h"

namespace tickscope {

PeerCursor::PeerCursor(const Recording& recording, ComparedPeer& facts)
    : recording_(&recording),
      facts_(&facts),
      reader_(recording, PassReader::Passes::last),
      unsure_(unsure_ticks(recording, facts.rollbacks)) {
  for (std::optional tick = recording.ticks().first; tick && !logs_bodies_;
       tick = recording.next_stored(*tick))
    logs_bodies_ = body_count(*recording.foreground(*tick).layout) > 0;
}

std::optional<Tick> PeerCursor::next_tick() const {
  if (!ahead_.empty()) return ahead_.front().tick;
  return reader_.next_tick() <= facts_->rollbacks.last_final() ? reader_.next_tick() : std::nullopt;
}

void PeerCursor::read_ahead() {
  constexpr std::size_t most_ticks = 256;
  constexpr std::size_t most_states = 1 << 13;  // More would not stay in the cache.
  spent_.clear();
  while (reader_.next_tick() && reader_.next_tick() <= facts_->rollbacks.last_final()) {
    if (!ahead_.empty() && (ahead_.size() >= most_ticks ||
                            ahead_.size() * ahead_.back().state->frame.states.size() > most_states))
      break;
    const TickPasses& read = reader_.next();
    ahead_.push_back({read.tick, read.passes.back().state, read.inputs, read.has_own_input});
  }
}

/// A log that gives every frame a time or a hash has no frame where there is neither.
void PeerCursor::see_stamp() {
  if (!state().has_frame) return;
  always_stamped_ = always_stamped_ && (state().frame.own_time || state().hash);
  const bool in_a_row = before_ && before_->has_frame && before_->frame.tick == tick_ - 1;
  if (facts_->frames_left_out == 0)
    facts_->leaves_out_frames = always_stamped_ && (in_a_row || facts_->leaves_out_frames);
}

bool PeerCursor::is_unsure(Tick tick) const {
  const auto range = std::ranges::lower_bound(unsure_, tick, {}, &TickRange::last);
  return range != unsure_.end() && range->contains(tick);
}

void PeerCursor::move_to(Tick tick) {
  tick_ = tick;
  fresh_ = next_tick() == tick;
  if (fresh_) {
    if (ahead_.empty()) read_ahead();
    before_ = current_.state;
    spent_.push_back(std::exchange(current_, std::move(ahead_.front())));
    ahead_.pop_front();
    // A log may start with messages, some ticks before its first frame.
    if (!first_ && (state().has_frame || state().has_fields || state().frame.lost)) first_ = tick;
    see_stamp();
  }
  present_ = first_ && tick <= facts_->rollbacks.last_final();
  if (!present_ || !(state().frame.lost || is_unsure(tick))) return;
  present_ = false;
  facts_->damaged = {facts_->damaged ? facts_->damaged->first : tick, tick};
}

const PlayerInputs* PeerCursor::inputs() const {
  static const PlayerInputs none;
  if (!present_ || tick_ >= facts_->rollbacks.last_final() || is_unsure(tick_ + 1)) return nullptr;
  return fresh_ ? &current_.inputs : &none;
}

bool PeerCursor::may_be_cut(Tick end) const {
  return fresh_ && before_ && tick_ == facts_->rollbacks.reached && !current_.has_own_input &&
         (!recording_->ending().complete || (tick_ < end && !facts_->rollbacks.confirmed));
}

bool PeerCursor::may_lack_record_of(const StateName& name) const {
  const std::optional<FieldValue> earlier = value_in(*before_, ids(), name);
  const bool unchanged = value_in(state(), ids(), name) == earlier;
  if (name.part != StateName::Part::pose) return unchanged;
  // A body that has just spawned has a pose before its row comes.
  return !state().frame.own_time && !state().hash && (unchanged || !earlier);
}

const std::set<std::string, std::less<>>& PeerCursor::field_names() {
  if (field_names_) return *field_names_;
  field_names_.emplace();
  StateRecords records(*recording_, facts_->ticks.first, StateRecords::Wanted::last_pass);
  while (const auto record = records.take_until(facts_->ticks.last)) {
    const auto* fields = std::get_if<Fields>(&record->content);
    for (std::size_t i = 0; fields != nullptr && i < fields->set.size(); ++i)
      field_names_->insert(fields->set[i].first);
  }
  return *field_names_;
}

}  // namespace tickscope
