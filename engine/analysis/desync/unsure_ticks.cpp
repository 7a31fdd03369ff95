#include "engine/analysis/desync/unsure_ticks.h"

namespace tickscope {

std::vector<TickRange> unsure_ticks(const Recording& recording, const RollbackSummary& rollbacks) {
  std::vector<TickRange> gaps = recording.find_gaps();
  if (gaps.empty()) return gaps;
  // Whatever held up the log may have held up the inputs too, so the deepest rollback may be in the gap.
  const auto half_second = static_cast<std::int64_t>(recording.header().tick_hz / 2);
  const std::int64_t deepest = rollbacks.count > 0 ? std::max(2 * rollbacks.deepest, half_second) : 0;
  StateRecords records(recording, recording.ticks().first, StateRecords::Wanted::rollbacks);
  Tick confirmed = recording.ticks().first;
  for (TickRange& gap : gaps) {
    while (const auto record = records.take_until(gap.first - 1)) {
      if (const auto* confirm = std::get_if<Confirm>(&record->content))
        confirmed = std::max(confirmed, confirm->before);
    }
    const Tick last_final = rollbacks.confirmed ? confirmed : std::max(confirmed, gap.first - 1 - deepest);
    gap.first = std::min(gap.first, last_final + 1);
  }
  return gaps;
}

}  // namespace tickscope
