// Runs a simulation into a match: a folder with the log that each of its processes would have written.
#pragma once

#include "engine/model/progress.h"
#include "engine/sim/match/match_folder.h"
#include "engine/sim/match/networked_game.h"
#include "engine/sim/match/peer_log.h"
#include "engine/sim/match/rollback_game.h"
#include "engine/sim/simulation.h"

namespace tickscope {

/// One log of a recorded match, with the truth about its clock.
struct RecordedPeer {
  std::string name;
  Role role = Role::server;
  std::optional<BodyId> player{};
  PeerClock clock{};
  std::filesystem::path file{};
};

/// Failures to write throw FileError. The logs are removed again, unless they are finished or kept.
class MatchRecorder {
 public:
  /// Writes frame 0. Throws InputError for a game with no peers, and FileError unless the folder is new or
  /// empty. Without `contacts`, no frames are written with theirs.
  MatchRecorder(const Scene& scene, const GameFactory& make_game, const std::filesystem::path& folder,
                Encoding encoding, bool contacts = true);

  StepResult step(std::span<const Action> actions = {});
  void finish();
  /// Leaves the unfinished logs where they are.
  void keep() { folder_.keep(); }

  const Simulation& simulation() const { return simulation_; }
  /// Any server comes first.
  const std::vector<RecordedPeer>& peers() const { return peers_; }
  std::uint64_t bytes() const { return folder_.bytes(); }

 private:
  std::unique_ptr<Game> watched(std::unique_ptr<Game> game, const Scene& scene);
  StepResult step_with_server(std::span<const Action> actions);
  StepResult step_with_rollback(std::span<const Action> actions);
  void write_inputs(std::span<const Action> actions);
  void write_up_to_present();
  Frame frame_of(const RecordedPeer& peer) const;

  // Making the simulation sets the peers, and one of the two games.
  std::vector<RecordedPeer> peers_;
  std::unique_ptr<Journal> journal_;
  const NetworkedGame* game_ = nullptr;
  RollbackGame* rollback_game_ = nullptr;

  Simulation simulation_;
  MatchFolder folder_;
  std::deque<PeerLog> logs_;
  std::deque<RollbackLog> rollback_logs_;  ///< In place of `logs_`. The game writes them itself.
  bool contacts_;
  std::int64_t flush_ticks_;
};

/// Whether the scene's game has a server and clients, or peers, that can each write a log. False too for a
/// scene that its game refuses.
bool can_record_match(const Scene& scene, const GameFactory& make_game);

/// Lets the game play by itself up to `last_tick`. It throws as MatchRecorder does, or Cancelled, and then
/// leaves nothing behind.
std::vector<RecordedPeer> record_match(const Scene& scene, const GameFactory& make_game, Tick last_tick,
                                       const std::filesystem::path& folder, Encoding encoding,
                                       Progress& progress);

}  // namespace tickscope
