#include "engine/store/passes/pass_index.h"

namespace tickscope {
namespace {

/// The last tick that shows a record of the pass that began with this rollback.
Tick end_of_last_pass(const Recording& recording, const Rollback& rollback) {
  Tick reached = rollback.tick;
  PassReader reader(recording, PassReader::Passes::last, {rollback.tick});
  while (reader.next_tick()) {
    const TickPasses& at = reader.next();
    if (at.final_state().has_frame || at.final_state().has_fields || at.has_own_input) reached = at.tick;
  }
  return reached;
}

}  // namespace

RollbackSummary RollbackSummary::of(const Recording& recording, Progress& progress,
                                    const std::function<void(const Rollback&)>& take) {
  const TickRange all = recording.ticks();
  RollbackSummary summary{.reached = all.last};
  std::optional<Rollback> last;
  Tick highest{};
  StateRecords records(recording, all.first, StateRecords::Wanted::rollbacks);
  while (const auto record = records.take_until(all.last)) {
    progress.report(static_cast<double>(record->tick - all.first), static_cast<double>(all.last - all.first));
    if (const auto* confirm = std::get_if<Confirm>(&record->content))
      summary.confirmed = std::max(confirm->before, summary.confirmed.value_or(Tick{}));
    const auto* rollback = std::get_if<Rollback>(&record->content);
    if (rollback == nullptr) continue;
    ++summary.count;
    summary.deepest = std::max(summary.deepest, depth_of(*rollback));
    summary.resimulated += depth_of(*rollback);
    highest = std::max(highest, rollback->from);
    if (!last || rollback->pass > last->pass) last = *rollback;
    if (take) take(*rollback);
  }
  if (last && highest >= all.last) summary.reached = end_of_last_pass(recording, *last);
  return summary;
}

PassIndex::PassIndex(const Recording& recording, Progress& progress)
    : summary_(RollbackSummary::of(recording, progress,
                                   [this](const Rollback& rollback) { rollbacks_.push_back(rollback); })) {
  for (std::size_t i = 0; i < rollbacks_.size(); ++i)
    latest_.push_back(i > 0 && rollbacks_[latest_.back()].pass > rollbacks_[i].pass ? latest_.back() : i);
  std::vector<Rollback> by_pass = rollbacks_;
  std::ranges::sort(by_pass, {}, &Rollback::pass);
  Tick highest{};
  for (const Rollback& rollback : by_pass) {
    highest = std::max(highest, rollback.from);
    farthest_ = std::max(farthest_, highest - rollback.tick);
  }
  StateRecords records(recording, recording.ticks().first, StateRecords::Wanted::last_pass);
  while (const auto record = records.take_until(recording.ticks().last)) {
    progress.report(0, 1);
    if (const auto* fields = std::get_if<Fields>(&record->content)) fields_.add(*fields);
  }
}

std::vector<TickPasses> PassIndex::passes_over(const Recording& recording, TickRange range) const {
  // Every pass over these ticks comes from a final state that lies no farther back than this.
  PassReader::Start start{
      std::clamp(range.first - (farthest_ + 1), recording.ticks().first, recording.ticks().last)};
  const auto later = std::ranges::lower_bound(rollbacks_, start.tick, {}, &Rollback::tick);
  if (later != rollbacks_.begin()) start.pass = rollbacks_[latest_[later - rollbacks_.begin() - 1]];
  const Frame frame = recording.frame(start.tick);
  const auto hold = [&](FieldLog::Owner owner) {
    Fields fields{start.tick, owner};
    for (const FieldLog::Held& held : fields_.at(frame, owner))
      fields.set.emplace_back(held.name, *held.value);
    if (!fields.set.empty()) start.fields.push_back(std::move(fields));
  };
  hold(std::nullopt);
  for (const LayoutBody& body : frame.bodies()) hold(body.id);

  std::vector<TickPasses> found;
  PassReader reader(recording, PassReader::Passes::all, std::move(start));
  while (reader.next_tick() && reader.next_tick() <= range.last) {
    if (const TickPasses& at = reader.next(); at.tick >= range.first) found.push_back(at);
  }
  return found;
}

}  // namespace tickscope
