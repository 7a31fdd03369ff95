#include "engine/analysis/desync/first_difference.h"

#include "engine/analysis/desync/frame_check.h"
#include "engine/analysis/desync/input_check.h"
#include "engine/model/limits.h"
#include "engine/platform/cores.h"
#include "engine/platform/tasks.h"

namespace tickscope {
namespace {

void reach_to(std::optional<TickRange>& range, Tick tick) { range = {range ? range->first : tick, tick}; }

std::vector<PeerCursor> cursors_over(std::span<const Recording* const> logs, DesyncReport& report,
                                     Progress& progress) {
  std::vector<PeerCursor> cursors;
  cursors.reserve(logs.size());
  Progress unseen(progress, 0);
  take_in_order(
      logs.size(), unseen,
      [&](const Task& task) { return PeerCursor(*logs[task.index], report.peers[task.index]); },
      [&](std::size_t /*index*/, PeerCursor cursor) {
        cursors.push_back(std::move(cursor));
        return true;
      });
  return cursors;
}

class PeerWalk {
 public:
  PeerWalk(std::span<const Recording* const> logs, const DesyncOptions& options, DesyncReport& report,
           Progress& progress)
      : report_(&report),
        tolerance_(options.tolerance),
        peers_(cursors_over(logs, report, progress)),
        frames_(peers_, options, report),
        inputs_(logs.size()),
        since_gap_(logs.size()) {}

  void run(Progress& progress) {
    std::vector<Tick> lasts;
    Tick first{limits::tick};
    for (const ComparedPeer& peer : report_->peers) {
      lasts.push_back(peer.rollbacks.last_final());
      first = std::min(first, peer.ticks.first);
      limit_ = std::min(limit_, peer.rollbacks.confirmed.value_or(limit_));
    }
    std::ranges::sort(lasts, std::greater());
    for (auto tick = next_tick(); tick && *tick <= lasts[1] && !found_; tick = next_tick()) {
      progress.report(static_cast<double>(*tick - first), static_cast<double>(lasts[1] - first));
      if (std::ranges::any_of(peers_, &PeerCursor::has_run_out)) read_ahead(progress);
      step(*tick);
    }
    if (!found_ && doubt_ && !doubt_->may_be_end) found_ = std::move(doubt_->found);
    if (found_ && found_->desync.tick > limit_) {
      report_->later_difference = found_->desync.tick;
    } else if (found_) {
      report_->desync = std::move(found_->desync);
      report_->compared = found_->compared;
    }
    report_->inputs = report_->desync ? report_->desync->inputs : inputs_.evidence(std::nullopt);
  }

 private:
  struct Found {
    Desync desync;
    DesyncReport::Coverage compared;
  };
  /// A difference that rests on a peer whose log shows no frame there. Its next frame tells whether it had
  /// left them out.
  struct Doubt {
    Found found;
    bool may_be_end = false;  ///< The peer's last frame was the one before, and only a record or two follow.
    std::int64_t ticks = 1;
  };

  struct SinceGap {
    bool state_agreed = true;
    bool hash_agreed = true;
  };

  /// Each thread keeps to its own peers. To free what another thread allocated, it would wait for that one.
  void read_ahead(Progress& progress) {
    const std::size_t shares = std::min(peers_.size(), usable_cores());
    Progress unseen(progress, 0);
    run_tasks(shares, unseen, [&](const Task& task) {
      for (std::size_t i = task.index; i < peers_.size(); i += shares) peers_[i].read_ahead();
    });
  }

  std::optional<Tick> next_tick() const {
    std::optional<Tick> next;
    for (const PeerCursor& peer : peers_) {
      if (const auto own = peer.next_tick()) next = std::min(*own, next.value_or(*own));
    }
    return next;
  }

  void step(Tick tick) {
    for (PeerCursor& peer : peers_) peer.move_to(tick);
    for (std::size_t i = 0; i < peers_.size(); ++i) {
      if (!peers_[i].in_gap()) continue;
      since_gap_[i] = {false, false};
      // The frame that would have told whether it had left out the others is lost.
      if (doubt_ && std::ranges::count(doubt_->found.desync.unchanged, i) > 0) doubt_.reset();
    }
    FrameCheck::Result result = frames_.at(tick, FrameCheck::Silence::unchanged);
    if (result.differs()) {
      see_difference(tick, result);
    } else {
      see_agreement(tick, result);
    }
    velocity_ = std::move(result.velocity);
    last_step_ = tick;
    by_peer_.clear();
    for (const PeerCursor& peer : peers_) by_peer_.push_back(tick < limit_ ? peer.inputs() : nullptr);
    inputs_.see(tick, by_peer_);
  }

  void count(Tick tick, const FrameCheck::Result& result, DesyncReport::Coverage& coverage) {
    if (tick > limit_ || std::ranges::count(result.compared, true) == 0) return;
    reach_to(coverage.ticks, tick);
    ++coverage.frames;
    coverage.hashes += result.hashed ? 1 : 0;
    coverage.bodies = std::max(coverage.bodies, result.shared.bodies);
    coverage.fields = std::max(coverage.fields, result.shared.fields);
    for (std::size_t i = 0; i < peers_.size(); ++i) {
      if (result.compared[i]) reach_to(report_->peers[i].compared, tick);
    }
  }

  void see_agreement(Tick tick, const FrameCheck::Result& result) {
    if (doubt_) {
      const auto has_frame = [&](std::size_t i) { return peers_[i].present() && peers_[i].has_frame(); };
      const std::vector<std::size_t>& silent = doubt_->found.desync.unchanged;
      if (std::ranges::none_of(silent, has_frame) && !doubt_->may_be_end) {
        found_ = std::move(doubt_->found);
        return;
      }
      for (const std::size_t i : silent) {
        report_->peers[i].leaves_out_frames = true;
        report_->peers[i].frames_left_out += doubt_->ticks;
      }
      doubt_.reset();
    }
    count(tick, result, report_->compared);
    bool all = std::ranges::count(result.compared, true) > 0;
    for (std::size_t i = 0; i < peers_.size(); ++i) {
      ComparedPeer& facts = report_->peers[i];
      const bool left_out = peers_[i].present() && facts.leaves_out_frames && !peers_[i].has_frame();
      facts.frames_left_out += left_out && tick <= limit_ ? 1 : 0;
      all = all && !left_out && !peers_[i].in_gap();
      since_gap_[i].state_agreed |= result.compared[i];
      since_gap_[i].hash_agreed |= result.hashed && peers_[i].present() && peers_[i].hash() != nullptr;
    }
    if (all) last_agreed_ = tick;
    if (result.hashed) last_hash_agreed_ = tick;
  }

  void see_difference(Tick tick, const FrameCheck::Result& result) {
    const bool sure = inputs_.differ_at(tick - 1) || frames_.at(tick, FrameCheck::Silence::unknown).differs();
    if (doubt_) {
      ++doubt_->ticks;
      if (sure) found_ = std::move(doubt_->found);
      return;
    }
    Found found{desync_of(tick, result), report_->compared};
    count(tick, result, found.compared);
    if (sure) {
      found_ = std::move(found);
      return;
    }
    const bool may_be_end = std::ranges::all_of(found.desync.unchanged, [&](std::size_t i) {
      const PassStateRef& before = peers_[i].before();
      return peers_[i].facts().ticks.last == tick && before && before->has_frame &&
             before->frame.tick > peers_[i].facts().ticks.first;
    });
    doubt_ = {std::move(found), may_be_end};
  }

  Desync desync_of(Tick tick, const FrameCheck::Result& result) {
    Desync desync{.tick = tick,
                  .differences = result.differences,
                  .has_unknown_field = result.has_unknown_field,
                  .last_agreed = last_agreed_,
                  .last_hash_agreed = last_hash_agreed_,
                  .velocity = velocity_ ? velocity_ : result.velocity,
                  .signed_zero = frames_.signed_zero(),
                  .inputs = inputs_.evidence(last_step_)};
    std::vector<std::size_t> running;
    for (std::size_t i = 0; i < peers_.size(); ++i) {
      const PeerCursor& peer = peers_[i];
      const std::string* hash = peer.present() ? peer.hash() : nullptr;
      desync.hashes.push_back(hash != nullptr && result.hashed ? std::optional(*hash) : std::nullopt);
      if (!peer.present()) continue;
      (peer.at_first_frame() ? desync.starting : running).push_back(i);
      if (!peer.has_frame() && !peer.facts().leaves_out_frames) desync.unchanged.push_back(i);
    }
    for (const std::size_t i : running) {
      if (!agree_in(desync, running[0], i)) desync.starting.clear();
    }
    desync.after_gap = parted_in_gap(desync, running);
    desync.odd_ones = odd_ones_of(desync, result.compared);
    return desync;
  }

  /// A field that is set again only some time after a gap may have differed all the while.
  bool differs_in_what_gap_hid(const Desync& desync, std::size_t index) const {
    const PeerCursor& own = peers_[index];
    if (!own.before() || !own.before()->damaged) return false;
    return std::ranges::any_of(desync.differences, [&](const PeerDifference& difference) {
      const auto had_it = [&](const PeerCursor& peer) {
        return peer.present() && peer.before() && value_in(*peer.before(), peer.ids(), difference);
      };
      return difference.part == StateName::Part::field && difference.values[index] && !had_it(own) &&
             std::ranges::any_of(peers_, had_it);
    });
  }

  /// Those that have not agreed since a gap. None, if the rest differ among themselves.
  std::vector<std::size_t> parted_in_gap(const Desync& desync, std::span<const std::size_t> running) const {
    std::vector<std::size_t> unchecked;
    std::optional<std::size_t> checked;
    for (const std::size_t i : running) {
      if (!(desync.differences.empty() ? since_gap_[i].hash_agreed : since_gap_[i].state_agreed) ||
          differs_in_what_gap_hid(desync, i)) {
        unchecked.push_back(i);
      } else if (!agree_in(desync, checked.emplace(checked.value_or(i)), i)) {
        return {};
      }
    }
    return unchecked;
  }

  bool agree_in(const Desync& desync, std::size_t a, std::size_t b) const {
    // Numbers that agree within a tolerance still give other hashes.
    const bool by_hash = tolerance_ == 0 || desync.differences.empty();
    if (by_hash && desync.hashes[a] && desync.hashes[b] && desync.hashes[a] != desync.hashes[b]) return false;
    return std::ranges::all_of(desync.differences, [&](const PeerDifference& difference) {
      const auto& values = difference.values;
      return !values[a] || !values[b] || values_agree(*values[a], *values[b], tolerance_);
    });
  }

  /// Only those that have a say on something that differs get a vote.
  std::vector<std::size_t> odd_ones_of(const Desync& desync, const std::vector<bool>& compared) const {
    std::vector<std::size_t> voters;
    for (std::size_t i = 0; i < peers_.size(); ++i) {
      const auto has_say = [&](const PeerDifference& difference) { return difference.values[i].has_value(); };
      if (compared[i] &&
          ((desync.hashes[i] && desync.hashes_differ()) || std::ranges::any_of(desync.differences, has_say)))
        voters.push_back(i);
    }
    for (const std::size_t usual : voters) {
      std::vector<std::size_t> odd;
      std::ranges::copy_if(voters, std::back_inserter(odd),
                           [&](std::size_t i) { return !agree_in(desync, usual, i); });
      if (!odd.empty() && odd.size() * 2 < voters.size()) return odd;
    }
    return {};
  }

  DesyncReport* report_;
  double tolerance_;
  std::vector<PeerCursor> peers_;
  FrameCheck frames_;
  InputCheck inputs_;
  std::vector<SinceGap> since_gap_;  ///< By peer.
  std::vector<const PlayerInputs*> by_peer_;
  Tick limit_{limits::tick};  ///< The lowest of the peers' `confirm` ticks.
  std::optional<Tick> last_step_, last_agreed_, last_hash_agreed_;
  std::optional<PeerDifference> velocity_;
  std::optional<Doubt> doubt_;
  std::optional<Found> found_;
};

}  // namespace

void find_first_difference(std::span<const Recording* const> logs, const DesyncOptions& options,
                           DesyncReport& report, Progress& progress) {
  PeerWalk(logs, options, report, progress).run(progress);
}

}  // namespace tickscope
