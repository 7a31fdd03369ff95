#include "engine/analysis/prediction/step_reader.h"

namespace tickscope::prediction {
namespace {

std::optional<StepRecord> step_record_of(Note note) {
  using Type = StepRecord::Type;
  if (auto* step = std::get_if<InputStep>(&note)) {
    return StepRecord{step->replay ? Type::replay : Type::step,
                      step->tick,
                      step->id,
                      step->seq,
                      std::move(step->input),
                      step->dt_ms,
                      std::move(step->state)};
  }
  if (auto* correct = std::get_if<Correction>(&note))
    return StepRecord{
        Type::correct, correct->tick, correct->id, correct->seq, {}, {}, std::move(correct->state)};
  if (auto* set = std::get_if<Override>(&note))
    return StepRecord{Type::override, set->tick, set->id, {}, std::move(set->why), {}, std::move(set->state)};
  return std::nullopt;
}

}  // namespace

StepReader::StepReader(const MatchPeer& peer, Tick first, std::vector<TickRange> gaps)
    : peer_(&peer),
      notes_(peer.recording, first, PredictionRecordParser(PredictionRecordParser::Wanted::steps)),
      gaps_(std::move(gaps)) {
  read_next();
}

void StepReader::read_next() {
  next_.reset();
  while (!next_) {
    std::optional<Note> note = notes_.take_until(Tick{std::numeric_limits<std::int64_t>::max()});
    if (!note) return;
    next_ = step_record_of(std::move(*note));
  }
  if (!timed_ || timed_->first != next_->tick) timed_ = {next_->tick, peer_->match_ms(next_->tick)};
  next_->time_ms = timed_->second;
  next_->gaps = std::ranges::lower_bound(gaps_, next_->tick, {}, &TickRange::last) - gaps_.begin();
}

std::optional<StepRecord> StepReader::take_until(double time_ms) {
  if (!next_ || next_->time_ms > time_ms) return std::nullopt;
  std::optional<StepRecord> taken = std::move(next_);
  read_next();
  return taken;
}

}  // namespace tickscope::prediction
