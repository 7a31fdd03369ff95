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
  std::optional<StepRecord> next;
  while (!next) {
    std::optional<Note> note = notes_.take_until(Tick{std::numeric_limits<std::int64_t>::max()});
    ended_ = !note;
    if (ended_) return;
    next = step_record_of(std::move(*note));
  }
  if (!timed_ || timed_->first != next->tick) timed_ = {next->tick, peer_->match_ms(next->tick)};
  next->time_ms = timed_->second;
  next->gaps = std::ranges::lower_bound(gaps_, next->tick, {}, &TickRange::last) - gaps_.begin();
  ahead_.push_back(std::move(*next));
}

void StepReader::read_ahead() {
  constexpr double stretch_ms = 4000;
  constexpr std::size_t most_records = 4096;
  while (!ended_ && ahead_.size() < most_records &&
         ahead_.back().time_ms < ahead_.front().time_ms + stretch_ms)
    read_next();
}

std::optional<StepRecord> StepReader::take_until(double time_ms) {
  if (ahead_.empty() || ahead_.front().time_ms > time_ms) return std::nullopt;
  if (ahead_.size() == 1) read_next();
  std::optional<StepRecord> taken = std::move(ahead_.front());
  ahead_.pop_front();
  return taken;
}

}  // namespace tickscope::prediction
