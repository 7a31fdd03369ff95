#include "engine/analysis/picture/fault_runs.h"

namespace tickscope::picture {
namespace {

constexpr std::size_t most_runs = 40;
constexpr int least_brief_stalls = 5;
constexpr int least_short_waits = 3;

double first_pause_ms(const PictureFault& fault) {
  if (fault.reason == PictureReason::short_buffer) return 5000;
  return fault.kind == PictureKind::dither ? 1000 : 500;
}

bool is_seen(const FaultRun& run) { return run.plain || run.fault.count >= least_brief_stalls; }

void join_runs(FaultRun& run, FaultRun next) {
  PictureFault& old = run.fault;
  PictureFault& added = next.fault;
  // Those that overlap are one event, seen on other bodies.
  const int count = next.from_ms < run.to_ms ? std::max(old.count, added.count) : old.count + added.count;
  const TickRange ticks{std::min(old.ticks.first, added.ticks.first),
                        std::max(old.ticks.last, added.ticks.last)};
  const auto rank = [](const PictureFault& fault) {
    return std::pair(fault.kind == PictureKind::stall ? std::round(fault.duration_ms) : 0, fault.size);
  };
  if (std::pair(next.certain, rank(added)) > std::pair(run.certain, rank(old))) std::swap(old, added);
  run.certain = run.certain || next.certain;
  old.count = count;
  old.ticks = ticks;
  run.blended += next.blended;
  run.joined += next.joined;
  old.blends = run.blended * 2 > run.joined;
  if (old.wait && added.wait && old.wait->kind == added.wait->kind)
    old.wait->needed_ms = std::max(old.wait->needed_ms, added.wait->needed_ms);
  const std::set<BodyId> known(old.bodies.begin(), old.bodies.end());
  for (const BodyId id : added.bodies) {
    if (!known.contains(id)) old.bodies.push_back(id);
  }
  run.from_ms = std::min(run.from_ms, next.from_ms);
  run.to_ms = std::max(run.to_ms, next.to_ms);
  run.plain = run.plain || next.plain;
}

void append_run(std::vector<FaultRun>& runs, FaultRun run, double pause_ms) {
  // A long run of one body may span several of others'.
  while (!runs.empty() && run.from_ms - runs.back().to_ms <= pause_ms) {
    join_runs(runs.back(), std::move(run));
    run = std::move(runs.back());
    runs.pop_back();
  }
  if (!runs.empty() && !is_seen(runs.back())) runs.pop_back();
  runs.push_back(std::move(run));
}

}  // namespace

void FaultRuns::add(FaultRun run) {
  Series& series = series_[{run.fault.kind, run.fault.reason}];
  if (run.fault.kind == PictureKind::smear) return series.runs.push_back(std::move(run));
  series.pause_ms = std::max(series.pause_ms, first_pause_ms(run.fault));
  append_run(series.runs, std::move(run), series.pause_ms);
  while (series.runs.size() > most_runs) {
    series.pause_ms *= 2;
    for (FaultRun& old : std::exchange(series.runs, {}))
      append_run(series.runs, std::move(old), series.pause_ms);
  }
}

const FaultRun* FaultRuns::latest(PictureKind kind, PictureReason reason) const {
  const auto found = series_.find({kind, reason});
  return found != series_.end() ? &found->second.runs.back() : nullptr;
}

std::vector<PictureFault> FaultRuns::take(const MatchPeer& server, const MatchPeer& client) && {
  std::vector<PictureFault> faults;
  const std::vector<FaultRun>& hitches = series_[{PictureKind::stall, PictureReason::hitch}].runs;
  for (auto& [key, series] : series_) {
    for (FaultRun& run : series.runs) {
      // A buffer that is too short is so again and again. Otherwise the messages are not all the snapshots.
      if (run.fault.reason == PictureReason::short_buffer && run.fault.count < least_short_waits &&
          run.fault.blends) {
        // A gap may hide the rest of the run.
        const auto is_cut = [&](const MatchPeer& peer) {
          return peer.has_gap(run.from_ms - series.pause_ms, run.to_ms + series.pause_ms);
        };
        if (is_cut(server) || is_cut(client)) continue;
        run.fault.reason = PictureReason::unexplained;
        run.fault.wait.reset();
        run.fault.buffer_ms.reset();
      }
      const auto within = [&](const FaultRun& hitch) {
        return run.from_ms < hitch.to_ms && run.to_ms > hitch.from_ms;
      };
      const bool is_a_hitch = key == std::pair(PictureKind::stall, PictureReason::unexplained) &&
                              run.fault.count == 1 && std::ranges::any_of(hitches, within);
      if (is_seen(run) && !is_a_hitch) faults.push_back(std::move(run.fault));
    }
  }
  std::ranges::stable_sort(faults, {}, [](const PictureFault& fault) { return fault.ticks.first; });
  return faults;
}

}  // namespace tickscope::picture
