#include "engine/store/passes/state_records.h"

namespace tickscope {

StateRecords::StateRecords(const Recording& recording, Tick first, Wanted wanted)
    : recording_(&recording),
      first_(first),
      parser_(recording.shared_ids(), wanted),
      next_chunk_(recording.first_chunk_reaching(first)) {}

std::optional<StateRecord> StateRecords::take_until(Tick last) {
  // In version 1, a record with one of these names is the game's own.
  if (recording_->header().version < 2) return std::nullopt;
  while (!next_ || next_->tick < first_) {
    if (position_ >= lines_.size()) {
      std::optional<std::string> lines = recording_->note_lines(next_chunk_);
      if (!lines) return std::nullopt;
      lines_ = std::move(*lines);
      position_ = 0;
      ++next_chunk_;
      continue;
    }
    const std::string_view rest = std::string_view(lines_).substr(position_);
    const std::string_view line = rest.substr(0, rest.find('\n'));
    position_ += line.size() + 1;
    next_ = parser_.parse(line);
  }
  return next_->tick <= last ? std::exchange(next_, std::nullopt) : std::nullopt;
}

}  // namespace tickscope
