// Writes a capture of any C++ game, off the game's thread. Link `tickscope::recorder`.
#pragma once

#include <filesystem>
#include <functional>

#include "tickscope/match.h"
#include "tickscope/model/error.h"
#include "tickscope/model/frame_builder.h"
#include "tickscope/model/note.h"

namespace tickscope {

struct RecorderOptions {
  double tick_hz = 60;
  double units_per_meter = 1;
  bool y_down = false;
  Policy policy{};       ///< What the game's server uses.
  bool contacts = true;  ///< False leaves contact points out, which makes the file several times smaller.
  /// Above 0, it is a flight recorder: it keeps this much in memory, and writes only at `save`.
  double keep_seconds = 0;
  /// What may wait for the disk or the collector. Beyond it, ticks are left out and show as lost.
  std::size_t most_queued_bytes = std::size_t{64} << 20;
  bool wait_for_disk = false;  ///< Holds the game up instead. It never waits for a collector.
  /// Gets each error, and each kind of warning once, on the game's thread. The default prints to stderr.
  std::function<void(const std::string&)> on_problem{};
  /// With a name, this is one log of a match: it may have a match's records, and its folder is made.
  PeerOptions peer{};
  /// How long `close` waits for a collector to take the rest.
  double close_wait_seconds = 5;
  /// For a wrapper whose bodies have no materials: its own name, so that the defaults are not taken for the
  /// game's.
  std::string recorded_with = "the C++ recorder";
};

/// Call it from one thread at a time. No call fails: a bad record is left out with a warning, and an I/O
/// error ends the recording and nothing else.
class Recorder {
 public:
  /// The name ends in .tickrec or .jsonl, and a file that is there is replaced. Or it is a collector's URL.
  explicit Recorder(const std::filesystem::path& path, RecorderOptions options = {});
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  /// Closes it.
  ~Recorder();

  /// Call once a tick. Another frame of the same tick replaces the last. Times are stored once they depart
  /// from the tick rate's, so they may be the game's own clock.
  void write(const Frame& frame);

  /// The `BodyId` that stands for one of the game's own ids, which is what the log then has.
  BodyId id_for(const GameKey& id);

  // These belong to the tick of the last frame.
  void input(Action action);
  /// Gives it the next id, and returns that. In a match, one with a key need not have `rtt_ms` and
  /// `interp_ms`.
  ShotId shot(Shot shot);
  void mark(std::string text);
  /// A number to plot. It holds until the next of that name.
  void value(std::string name, double value);

  // These do too, and need the `peer` option.
  /// The two peers, the kind and the key name a message, so both of its ends must give the same.
  void send(std::string to, std::string kind, GameKey key, MessageDetails details = {});
  void receive(std::string from, std::string kind, GameKey key, MessageDetails details = {});
  /// State of the world's or of a body's that is not a pose. Only what has changed is written.
  void fields(FieldValues set);
  void fields(BodyId body, FieldValues set);
  void draw(std::string layer, std::vector<DrawItem> items, std::uint32_t ticks = 1);
  /// A client's own shot. For one that it saw miss, set `hit_logged`.
  void fire(Fire fire);
  void hit(ProjectileHit hit);
  void step(BodyStep step);
  /// The client took the server's word on a body as of input `seq`, and holds `state` before any replay.
  void correct(BodyId body, std::int64_t seq, FieldValues state);
  /// On the server, something other than a step set a body's state.
  void override(BodyId body, FieldValues state, std::string why = {});
  void input(std::vector<Action> actions, const InputOf& of);
  /// It is a template so that `{}` means no actions.
  void input(std::same_as<Action> auto action, const InputOf& of) {
    input(std::vector{std::move(action)}, of);
  }
  /// Call once the game has gone back to the frame of this tick. A frame, fields or a hash of that same tick
  /// may follow: they are the state as it was restored, which Tickscope checks. False if it is refused.
  bool rollback(Tick tick);
  /// Every input before this tick is final.
  void confirm(Tick tick);
  /// The game's own checksum of the frame.
  void hash(std::uint64_t hash);
  void hash(std::string_view hash);

  /// Has a flight recorder write what it holds, in the background: to `path`, or else to the constructor's.
  void save(const std::filesystem::path& path = {});
  /// Waits until everything is written. False if there has been an error.
  bool close();
  /// The first error so far, or empty.
  const std::string& error() const;

 private:
  friend class Box2dRecorder;
  void warn(const std::string& kind, const std::string& text);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tickscope
