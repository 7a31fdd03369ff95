#include "engine/games/arena/logger.h"

namespace tickscope::arena {
namespace {

// Packets are never serialised. These are the sizes that they would have with 32-bit numbers.
constexpr std::size_t packet_header_bytes = 12;
constexpr std::size_t moving_body_bytes = 28;
constexpr std::size_t standing_bytes = 16;
constexpr std::size_t command_bytes = 21;
constexpr std::size_t trigger_bytes = 20;

Message message_of(const Snapshot& snapshot, Tick tick, double time_ms) {
  const std::size_t moving = std::ranges::count_if(
      snapshot.frame->bodies(), [](const LayoutBody& body) { return !body.def->is_static(); });
  const std::size_t bytes =
      packet_header_bytes + moving * moving_body_bytes + snapshot.standings.size() * standing_bytes;
  return {.tick = tick,
          .kind = "snapshot",
          .key = Key::of(raw(snapshot.frame->tick)),
          .time_ms = time_ms,
          .bytes = static_cast<std::uint32_t>(bytes)};
}

Message message_of(const CommandPacket& packet, Tick tick, double time_ms) {
  std::size_t bytes = packet_header_bytes;
  for (const Command& command : packet.commands)
    bytes += command_bytes + (command.trigger ? trigger_bytes : 0);
  return {.tick = tick,
          .kind = "commands",
          .key = key_of(packet.commands.back().tick),
          .time_ms = time_ms,
          .bytes = static_cast<std::uint32_t>(bytes)};
}

}  // namespace

void Logger::snapshot_sent(std::size_t seat, const Snapshot& snapshot, const Frame& now) {
  journal_->add_send(Journal::server, Journal::client(seat), message_of(snapshot, now.tick, now.time_ms));
}

void Logger::snapshot_received(std::size_t seat, const Link<SnapshotRef>::Delivery& delivery,
                               const Frame& now) {
  journal_->add_receive(Journal::server, Journal::client(seat),
                        message_of(*delivery.packet, now.tick, delivery.arrival_ms));
}

void Logger::commands_sent(std::size_t seat, const CommandPacket& packet, const Frame& now) {
  journal_->add_send(Journal::client(seat), Journal::server, message_of(packet, now.tick, now.time_ms));
}

void Logger::commands_received(std::size_t seat, const Link<CommandPacketRef>::Delivery& delivery,
                               const Frame& now) {
  journal_->add_receive(Journal::client(seat), Journal::server,
                        message_of(*delivery.packet, now.tick, delivery.arrival_ms));
}

void Logger::fired(std::size_t seat, const Command& command, double time_ms) {
  for (const Shot& shot : command.trigger->seen) {
    Fire fire{.tick = command.tick,
              .shooter = shot.shooter,
              .attack = shot.attack,
              .origin = shot.origin,
              .direction = shot.direction,
              .range = shot.range,
              .width = shot.width,
              .mask = shot.mask,
              .time_ms = time_ms,
              .view_ms = command.trigger->view_ms,
              .hit_logged = shot.client->hit_logged,
              .hit = shot.client->hit,
              .hits = shot.client->hits,
              .part = shot.client->part};
    fire.attack.key = key_of(command.tick);
    journal_->add(Journal::client(seat), std::move(fire));
  }
}

void Logger::judged(const Command& command, Shot shot) {
  shot.client.reset();
  shot.attack.key = key_of(command.tick);
  journal_->add(Journal::server, std::move(shot));
}

void Logger::refused(BodyId shooter, const Command& command, Tick tick, std::string reason) {
  journal_->add(Journal::server, Shot{.tick = tick,
                                      .shooter = shooter,
                                      .server = ShotSide{.hit_logged = false, .refused = std::move(reason)},
                                      .attack = {.key = key_of(command.tick)},
                                      .unlogged = {true, true, true, true, true, true}});
}

void Logger::rocket_hit(ProjectileHit hit) { journal_->add(Journal::server, std::move(hit)); }

void Logger::predicted_rocket_hit(std::size_t seat, ProjectileHit hit) {
  journal_->add(Journal::client(seat), std::move(hit));
}

std::vector<Fields> fields_of(const Setup& setup, std::span<const Standing> standings, double speed) {
  std::vector<Fields> fields(1);
  for (const std::string& team : setup.teams) fields[0].set.emplace_back("score_" + team, 0.0);
  for (std::size_t seat = 0; seat < standings.size(); ++seat) {
    const Player& player = setup.players[seat];
    const auto kills = static_cast<double>(standings[seat].kills);
    std::get<double>(fields[0].set[player.team].second) += kills;
    fields.push_back({.id = player.id(),
                      .set = {{"health", static_cast<double>(standings[seat].health)}, {"kills", kills}}});
  }
  if (setup.shares_movement()) fields[0].set.emplace_back("run_speed", speed);
  return fields;
}

}  // namespace tickscope::arena
