#include "engine/analysis/desync/restore_check.h"

#include "engine/analysis/desync/input_check.h"
#include "engine/analysis/desync/state_diff.h"
#include "engine/model/limits.h"
#include "engine/platform/tasks.h"

namespace tickscope {
namespace {

/// How far past a desync to look. A fault that is not seen there has shown itself by then, if it ever does.
constexpr std::int64_t ticks_after_desync = 600;
/// A game that waits for an input may roll back to one tick thousands of times.
constexpr std::size_t most_passes_compared = 16;

/// How well a fault explains the desync.
enum class Bearing : std::uint8_t {
  later,
  later_in_same_value,
  harmless,  ///< The peers agreed on that value afterwards.
  unseen,    ///< It is in state that the peers are not compared by, so it may show at any time.
  last_step,
  same_value,
};

struct RankedFault {
  Bearing bearing;
  RestoreFault fault;

  /// The nearer to the desync, the better.
  auto rank(Tick desync) const { return std::pair(bearing, -std::abs(desync - fault.tick)); }
};

bool has_same_inputs(const Pass& a, const Pass& b) {
  const auto covers = [](const PlayerInputs& own, const PlayerInputs& other) {
    return std::ranges::all_of(
        own, [&](const PlayerInput& input) { return same_actions(&input, input_of(other, input.player)); });
  };
  return covers(a.inputs, b.inputs) && covers(b.inputs, a.inputs) && covers(a.held, b.held) &&
         covers(b.held, a.held);
}

class RestoreSearch {
 public:
  RestoreSearch(const Recording& log, std::size_t peer, const DesyncOptions& options, DesyncReport& report)
      : log_(&log),
        peer_(peer),
        options_(&options),
        report_(&report),
        desync_(&*report.desync),
        diff_(log.ids(), log.ids(), options),
        // Two results prove nothing unless the log has all that went into them.
        has_inputs_(desync_->inputs.logs_any[peer] && desync_->inputs.unlogged[peer].empty()) {
    for (const PeerDifference& difference : desync_->differences) differing_.insert(difference.field);
  }

  std::optional<RankedFault> run(Progress& progress) {
    const TickRange range{log_->ticks().first, std::min(desync_->tick + ticks_after_desync,
                                                        report_->peers[peer_].rollbacks.reached)};
    PassReader reader(*log_, PassReader::Passes::all);
    while (reader.next_tick() && reader.next_tick() <= range.last) {
      const TickPasses& at = reader.next();
      progress.report(static_cast<double>(at.tick - range.first),
                      static_cast<double>(range.last - range.first));
      if (at.tick > desync_->tick && best_ && best_->bearing > Bearing::later) break;
      const Pass& last = at.passes.back();
      if (at.tick <= desync_->tick && last.began)
        desync_->rollbacks[peer_] = {*last.began, last.restore_logged};
      // Damage may have taken rollbacks with it, and then records cannot be told to their passes.
      if (const auto& damaged = last.state->damaged;
          damaged &&
          at.tick - *damaged <= (log_->has_marked_gap({*damaged, *damaged}) ? 0 : limits::reorder_ticks))
        continue;
      if (has_inputs_) check_results(at);
      for (const Restore& restore : at.restores) check_restore(restore);
    }
    return best_;
  }

 private:
  bool is_logged(const PassState& state) const {
    return state.has_frame || !report_->peers[peer_].leaves_out_frames;
  }

  bool are_same_frame(const PassStateRef& a, const PassStateRef& b) {
    if (!a || !b || a == b) return a != nullptr && a == b;
    if (!is_logged(*a) || !is_logged(*b) || (a->hash && b->hash && a->hash != b->hash)) return false;
    bool same = true;
    return !diff_.compare(*a, *b, {}, [&](const StateDiff::Mismatch&) { same = false; }).near_miss && same;
  }

  void check_results(const TickPasses& at) {
    const auto has_result = [&](const Pass& pass) {
      return is_logged(*pass.state) &&
             (pass.state->has_frame || pass.state->has_fields || &pass == &at.passes.back());
    };
    for (std::size_t j = 1; j < at.passes.size(); ++j) {
      const Pass& again = at.passes[j];
      for (std::size_t i = j; i-- > j - std::min(j, most_passes_compared);) {
        const Pass& first = at.passes[i];
        if (!again.began || !has_result(first) || !has_result(again) || !has_same_inputs(first, again) ||
            !are_same_frame(first.before, again.before))
          continue;
        compare({RestoreFault::Kind::two_results, peer_, at.tick, *again.began}, *first.state, *again.state);
        break;
      }
    }
  }

  void check_restore(const Restore& restore) {
    if (restore.restored && is_logged(*restore.saved)) {
      compare({RestoreFault::Kind::wrong_restore, peer_, restore.rollback.tick, restore.rollback},
              *restore.saved, *restore.restored);
    }
  }

  void compare(RestoreFault fault, const PassState& before, const PassState& after) {
    bool any = false;
    const auto shared = diff_.compare(before, after, {}, [&](const StateDiff::Mismatch& mismatch) {
      // A restored state may be logged more fully than the frames are.
      if (mismatch.a == nullptr && !differing_.contains(mismatch.field) &&
          fault.kind == RestoreFault::Kind::wrong_restore)
        return;
      // A field that has not been set since a gap is unknown.
      if (before.damaged && (mismatch.a == nullptr || mismatch.b == nullptr)) return;
      any = true;
      fault.name = diff_.name_of(mismatch, before, after);
      fault.before = mismatch.a != nullptr ? *mismatch.a : FieldValue();
      fault.after = mismatch.b != nullptr ? *mismatch.b : FieldValue();
      offer(fault);
    });
    if (any || shared.near_miss || !before.hash || !after.hash || before.hash == after.hash ||
        options_->ignored.contains("hash"))
      return;
    fault.name = {.part = StateName::Part::hash, .field = "hash"};
    fault.before = *before.hash;
    fault.after = *after.hash;
    offer(fault);
  }

  Bearing bearing_of(const RestoreFault& fault) const {
    const bool restored = fault.kind == RestoreFault::Kind::wrong_restore;
    const bool by_hash = fault.name.part == StateName::Part::hash;
    const bool same_value = by_hash ? differing_.empty() : differing_.contains(fault.name.field);
    const Tick shows = fault.tick + (restored ? 1 : 0);
    if (shows > desync_->tick) return same_value ? Bearing::later_in_same_value : Bearing::later;
    if (same_value) return Bearing::same_value;
    if (shows > desync_->last_agreed) return Bearing::last_step;
    const bool compared = by_hash ? desync_->last_hash_agreed >= shows
                                  : fault.name.part != StateName::Part::velocity &&
                                        !report_->unshared_fields.contains(fault.name.field);
    return restored && compared ? Bearing::harmless : Bearing::unseen;
  }

  void offer(const RestoreFault& fault) {
    RankedFault ranked{bearing_of(fault), fault};
    if (!best_ || ranked.rank(desync_->tick) > best_->rank(desync_->tick)) best_ = std::move(ranked);
  }

  const Recording* log_;
  std::size_t peer_;
  const DesyncOptions* options_;
  const DesyncReport* report_;
  Desync* desync_;
  StateDiff diff_;
  bool has_inputs_;
  std::set<std::string, std::less<>> differing_;
  std::optional<RankedFault> best_;
};

}  // namespace

bool is_in_same_value(const RestoreFault& fault, const Desync& desync) {
  if (fault.name.part == StateName::Part::hash) return desync.differences.empty();
  return std::ranges::find(desync.differences, fault.name.field, &PeerDifference::field) !=
         desync.differences.end();
}

void check_restores(std::span<const Recording* const> logs, const DesyncOptions& options,
                    DesyncReport& report, Progress& progress) {
  Desync& desync = *report.desync;
  desync.rollbacks.resize(logs.size());
  std::optional<RankedFault> best;
  const auto rank = [&](const RankedFault& found) {
    return std::pair(found.rank(desync.tick), std::ranges::count(desync.odd_ones, found.fault.peer));
  };
  const auto search = [&](const Task& task) -> std::optional<RankedFault> {
    const ComparedPeer& facts = report.peers[task.index];
    if (facts.rollbacks.count == 0 || !facts.ticks.contains(desync.tick)) return std::nullopt;
    return RestoreSearch(*logs[task.index], task.index, options, report).run(task.progress);
  };
  take_in_order(logs.size(), progress, search, [&](std::size_t, std::optional<RankedFault> found) {
    if (found && (!best || rank(*found) > rank(*best))) best = std::move(found);
    return true;
  });
  if (best) (best->bearing > Bearing::harmless ? desync.restore : desync.other_restore) = best->fault;
}

}  // namespace tickscope
