// One peer's final states in order of tick, and what its way of logging lets them say.
#pragma once

#include <deque>

#include "engine/analysis/desync/desync.h"

namespace tickscope {

/// It refers to the peer, and keeps `facts` up to date.
class PeerCursor {
 public:
  PeerCursor(const Recording& recording, ComparedPeer& facts);

  /// The next tick that its log has and that is final.
  std::optional<Tick> next_tick() const;
  /// Give it every tick that any peer has, in order.
  void move_to(Tick tick);
  /// Whether `move_to` would have to read its log. `read_ahead` spares it that, and peers may do so at once.
  bool has_run_out() const { return ahead_.empty() && next_tick(); }
  void read_ahead();

  const ComparedPeer& facts() const { return *facts_; }
  const IdTable& ids() const { return recording_->ids(); }
  /// Whether it has a final state here that could be read. The rest of these need it to.
  bool present() const { return present_; }
  bool in_gap() const { return facts_->damaged && facts_->damaged->last == tick_; }
  const PassState& state() const { return *current_.state; }
  /// At the previous tick of its log. Null at its first.
  const PassStateRef& before() const { return before_; }
  bool at_first_frame() const { return first_ == tick_; }
  /// Whether its log shows a frame here. If not, it was left out, or nothing changed.
  bool has_frame() const { return fresh_ && state().has_frame; }
  bool has_fields() const { return has_frame() || (fresh_ && state().has_fields); }
  /// Null if there is none here.
  const std::string* hash() const { return fresh_ && state().hash ? &*state().hash : nullptr; }
  /// Null if they are not final, or lead to no final frame.
  const PlayerInputs* inputs() const;
  /// Whether its log may have been cut between two records of this tick. `end` is the last tick of any log.
  bool may_be_cut(Tick end) const;
  /// For such a log: whether this value could be waiting for a record that was cut off.
  bool may_lack_record_of(const StateName& name) const;

  bool logs_bodies() const { return logs_bodies_; }
  /// The names that it sets anywhere. The first call reads its log through.
  const std::set<std::string, std::less<>>& field_names();

 private:
  struct ReadTick {
    Tick tick{};
    PassStateRef state;
    PlayerInputs inputs;
    bool has_own_input = false;
  };

  void see_stamp();
  bool is_unsure(Tick tick) const;

  const Recording* recording_;
  ComparedPeer* facts_;
  PassReader reader_;
  std::deque<ReadTick> ahead_;
  ReadTick current_;
  std::vector<ReadTick> spent_;  ///< Freeing them takes as long as comparing them, so `read_ahead` does it.
  std::vector<TickRange> unsure_;
  Tick tick_{};
  std::optional<Tick> first_;
  PassStateRef before_;
  bool fresh_ = false;
  bool present_ = false;
  bool always_stamped_ = true;
  bool logs_bodies_ = false;
  std::optional<std::set<std::string, std::less<>>> field_names_;
};

}  // namespace tickscope
