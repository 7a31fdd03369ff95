#include "sdk/cpp/src/flight.h"

#include "tickscope/model/error.h"

namespace tickscope::recording {
namespace {

double lead_in_ms(const Policy& policy) {
  return std::min(std::max(policy.history_ms, policy.max_rewind_ms), 5000.0);
}

void take_fields(const TickRecords& records, FieldTable& table) {
  if (records.goes_back) table.go_back(records.frame.tick);
  if (records.goes_back || records.frame.lost) return;
  table.see(records.frame);
  for (const Note& note : records.notes) {
    if (!std::holds_alternative<Fields>(note)) continue;
    Fields fields = std::get<Fields>(note);
    table.set(fields);
  }
}

bool is_attack(const Note& note) {
  return std::holds_alternative<Shot>(note) || std::holds_alternative<Fire>(note) ||
         std::holds_alternative<ProjectileHit>(note);
}

}  // namespace

Flight::Flight(const Header& header, double keep_ms)
    : keep_ms_(keep_ms),
      span_ms_(keep_ms + lead_in_ms(header.policy)),
      tick_ms_(header.tick_ms()),
      in_match_(header.peer),
      earlier_fields_(header.peer && header.peer->role != Role::server) {}

void Flight::keep(TickRecords& records) {
  has_rollbacks_ = has_rollbacks_ || records.goes_back;
  const Frame& newest = kept_.emplace_back(std::move(records)).frame;
  // The bound on ticks holds for a clock that stands still. A rollback game passes over each many times.
  const double most_ticks = (has_rollbacks_ ? 64 : 4) * span_ms_ / tick_ms_ + 2;
  while (kept_.size() > 1 && (kept_[1].frame.time_ms <= newest.time_ms - span_ms_ + 1e-6 ||
                              static_cast<double>(kept_.size()) > most_ticks)) {
    if (in_match_) take_fields(kept_.front(), earlier_fields_);
    records = std::move(kept_.front());
    kept_.pop_front();
    from_the_start_ = false;
  }
}

void Flight::write(const TickRecords& latest, CaptureFile& file) const {
  const auto item = [&](std::size_t i) -> const TickRecords& { return i < kept_.size() ? kept_[i] : latest; };
  // A log starts with a frame that no rollback undoes.
  std::optional<std::size_t> start;
  auto furthest_back = Tick{std::numeric_limits<std::int64_t>::max()};
  for (std::size_t i = kept_.size() + 1; i-- > 0;) {
    const Frame& frame = item(i).frame;
    if (item(i).goes_back) {
      furthest_back = std::min(furthest_back, frame.tick);
    } else if (frame.tick <= furthest_back && !frame.lost) {
      start = i;
    }
  }
  if (!start) throw InputError("a rollback went back further than keep_seconds");

  FieldTable fields = earlier_fields_;
  for (std::size_t i = 0; i <= *start; ++i) take_fields(item(i), fields);
  for (std::size_t i = *start; i <= kept_.size(); ++i) {
    TickRecords records = item(i);
    // The first frames are there for later shots to rewind into. Their own shots would have no past.
    if (!from_the_start_ && records.frame.time_ms < latest.frame.time_ms - keep_ms_ - 1e-6)
      std::erase_if(records.notes, [&](const Note& note) { return !in_match_ || is_attack(note); });
    if (i == *start) fields.restate(records.frame.tick, records.notes);
    file.write(records);
  }
}

}  // namespace tickscope::recording
