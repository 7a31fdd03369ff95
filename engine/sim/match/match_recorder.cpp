#include "engine/sim/match/match_recorder.h"

#include <fmt/core.h>

namespace tickscope {
namespace {

/// Sets the clocks' random numbers apart from the game's, which come from the same seed.
constexpr std::uint64_t clock_seed_salt = 0x636c6f636b73;

/// A peer's name also names its file, so "Red 1" becomes "red-1".
std::string file_safe_name(std::string_view name) {
  constexpr std::size_t most_letters = 40;
  std::string safe;
  for (const char letter : name.substr(0, most_letters)) {
    if (letter >= 'A' && letter <= 'Z') {
      safe += static_cast<char>(letter - 'A' + 'a');
    } else if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
      safe += letter;
    } else if (!safe.empty() && !safe.ends_with('-')) {
      safe += '-';
    }
  }
  if (safe.ends_with('-')) safe.pop_back();
  return safe;
}

std::vector<RecordedPeer> simulated_peers(const Scene& scene, std::span<const BodyId> players) {
  std::vector<RecordedPeer> peers{{.name = "server"}};
  Random random(scene.seed ^ clock_seed_salt);
  for (const BodyId player : players) {
    const auto body = std::ranges::find(scene.bodies, player, &BodyDef::id);
    std::string name = body != scene.bodies.end() ? file_safe_name(body->name) : "";
    if (name.empty()) name = fmt::format("player-{}", player);
    while (std::ranges::count(peers, name, &RecordedPeer::name) > 0) name += fmt::format("-{}", player);
    peers.push_back({std::move(name), Role::client, player, PeerClock::wrong(random)});
  }
  return peers;
}

/// All count the same ticks. The first by name is the match's default peer, and has the simulation's clock.
std::vector<RecordedPeer> rollback_peers(const Scene& scene, std::span<const BodyId> players) {
  std::vector<RecordedPeer> peers = simulated_peers(scene, players);
  peers.erase(peers.begin());
  for (RecordedPeer& peer : peers) {
    peer.role = Role::peer;
    peer.clock.first_tick = {};
  }
  std::ranges::min_element(peers, {}, &RecordedPeer::name)->clock = {};
  return peers;
}

Header peer_header(const Scene& scene, const RecordedPeer& peer) {
  Header header{.tick_hz = scene.tick_hz,
                .recorded_with = build_description(),
                .version = 2,
                .peer = Peer{peer.name, peer.role}};
  if (peer.role == Role::server) header.policy = scene.policy;
  return header;
}

}  // namespace

MatchRecorder::MatchRecorder(const Scene& scene, const GameFactory& make_game,
                             const std::filesystem::path& folder, Encoding encoding, bool contacts)
    : simulation_(scene, [&](const Scene& played) { return watched(make_game(played), played); }),
      folder_(folder),
      contacts_(contacts),
      flush_ticks_(static_cast<std::int64_t>(std::ceil(scene.tick_hz / 2))) {
  for (RecordedPeer& peer : peers_) {
    const std::string name = peer.name + (encoding == Encoding::jsonl ? ".jsonl" : ".tickrec");
    peer.file = folder / name;
    if (rollback_game_ != nullptr) {
      rollback_logs_.emplace_back(folder_.add(name), encoding, peer_header(scene, peer), peer.clock,
                                  contacts);
    } else {
      logs_.emplace_back(folder_.add(name), encoding, peer_header(scene, peer), peer.clock);
    }
  }
  if (rollback_game_ != nullptr) {
    rollback_game_->keep(rollback_logs_);
  } else {
    write_up_to_present();
  }
}

std::unique_ptr<Game> MatchRecorder::watched(std::unique_ptr<Game> game, const Scene& scene) {
  rollback_game_ = dynamic_cast<RollbackGame*>(game.get());
  if (rollback_game_ != nullptr) {
    peers_ = rollback_peers(scene, game->players());
    return game;
  }
  auto* networked = dynamic_cast<NetworkedGame*>(game.get());
  if (networked == nullptr)
    throw InputError(fmt::format("the {} game has no peers to write logs; the arena does", scene.game.name));
  peers_ = simulated_peers(scene, game->players());
  std::vector<std::string> names(peers_.size());
  std::ranges::transform(peers_, names.begin(), &RecordedPeer::name);
  journal_ = std::make_unique<Journal>(std::move(names));
  networked->keep(*journal_);
  game_ = networked;
  return game;
}

StepResult MatchRecorder::step(std::span<const Action> actions) {
  return rollback_game_ != nullptr ? step_with_rollback(actions) : step_with_server(actions);
}

StepResult MatchRecorder::step_with_rollback(std::span<const Action> actions) {
  StepResult result = simulation_.step(actions);
  if (raw(simulation_.tick()) % flush_ticks_ == 0) {
    for (RollbackLog& log : rollback_logs_) log.flush();
  }
  return result;
}

StepResult MatchRecorder::step_with_server(std::span<const Action> actions) {
  write_inputs(actions);
  StepResult result = simulation_.step(actions);
  for (const Note& note : result.notes) {
    if (std::holds_alternative<Mark>(note)) logs_[Journal::server].write(note);
  }
  write_up_to_present();
  return result;
}

void MatchRecorder::write_inputs(std::span<const Action> actions) {
  std::map<std::size_t, std::vector<Action>> by_peer;
  for (const Action& action : actions) by_peer[game_->peer_of(action)].push_back(action);
  for (auto& [peer, own] : by_peer) logs_[peer].write(Input{simulation_.tick(), std::move(own)});
}

/// A step ends one tick and begins the next, so the new frame goes between the notes of the two.
void MatchRecorder::write_up_to_present() {
  for (std::size_t peer = 0; peer < peers_.size(); ++peer) {
    std::vector<Note> notes = journal_->take(peer);
    auto note = notes.begin();
    for (; note != notes.end() && tick_of(*note) < simulation_.tick(); ++note)
      logs_[peer].write(std::move(*note));
    Frame frame = frame_of(peers_[peer]);
    if (const std::vector<Contact> met = journal_->take_contacts(peer); contacts_ && !met.empty()) {
      frame.contacts.insert(frame.contacts.end(), met.begin(), met.end());
      sort_by_pair(frame.contacts);
    }
    logs_[peer].write(std::move(frame), game_->fields_at(peer));
    for (; note != notes.end(); ++note) logs_[peer].write(std::move(*note));
  }
}

Frame MatchRecorder::frame_of(const RecordedPeer& peer) const {
  if (!peer.player) return contacts_ ? simulation_.frame_with_contacts() : simulation_.frame();
  Frame drawn = game_->view_of(*peer.player).frame;
  return {.tick = simulation_.tick(),
          .time_ms = simulation_.frame().time_ms,
          .layout = std::move(drawn.layout),
          .states = std::move(drawn.states)};
}

void MatchRecorder::finish() {
  for (PeerLog& log : logs_) log.finish();
  for (RollbackLog& log : rollback_logs_) log.finish();
  folder_.commit();
}

bool can_record_match(const Scene& scene, const GameFactory& make_game) {
  try {
    const std::unique_ptr<Game> game = make_game(scene);
    return dynamic_cast<const NetworkedGame*>(game.get()) != nullptr || is_rollback_game(*game);
  } catch (const InputError&) {
    return false;
  }
}

std::vector<RecordedPeer> record_match(const Scene& scene, const GameFactory& make_game, Tick last_tick,
                                       const std::filesystem::path& folder, Encoding encoding,
                                       Progress& progress) {
  MatchRecorder recorder(scene, make_game, folder, encoding);
  for (Tick tick{}; tick < last_tick; ++tick) {
    progress.report(static_cast<double>(raw(tick)), static_cast<double>(raw(last_tick)));
    recorder.step();
  }
  recorder.finish();
  return recorder.peers();
}

}  // namespace tickscope
