#include "engine/analysis/picture/comparison.h"

#include <fmt/format.h>

#include "engine/platform/tasks.h"

namespace tickscope::picture {
namespace {

constexpr double block_ms = 1000;
/// How long the truth is kept for a picture that stands still, or a body that is gone.
constexpr double longest_memory_ms = 10'000;

/// Notes the lag where the picture moves along the true path, since only there can it be told.
void learn_lag(const Comparison& sides, Track& track) {
  const std::vector<Stay>& stays = track.drawn.path.stays();
  const std::size_t next = track.drawn.path.first_after(sides.from_ms + block_ms / 4);
  if (next == 0 || next >= stays.size() || stays[next].from_ms > sides.to_ms) return;
  const Stay& stay = stays[next];
  const double speed = speed_between(stays[next - 1], stay);
  if (stay.entry != Entry::moved || speed * 1000 < 0.2 * sides.meter) return;
  const Path::Nearest source = sides.source_of(track, stay.at, stay.from_ms, stay.at - stays[next - 1].at);
  const double true_speed = track.truth.path.travel(source.time_ms - 50, source.time_ms + 50) / 100;
  if (source.gap <= sides.distance(track, 0.05) && true_speed > speed / 8)
    track.lag_ms = stay.from_ms - source.time_ms;
}

void forget_the_past(Comparison& sides) {
  for (auto at = sides.tracks.begin(); at != sides.tracks.end();) {
    auto& [id, track] = *at;
    const double oldest_ms = sides.to_ms - longest_memory_ms;
    double kept_ms = sides.to_ms - block_ms;
    track.drawn.path.forget_before(kept_ms - sides.clock_error_ms);
    if (const std::size_t next = track.drawn.path.first_after(sides.to_ms); next > 0 && track.drawn.present)
      kept_ms = std::clamp(track.drawn.path.stays()[next - 1].from_ms, oldest_ms, kept_ms);
    track.truth.path.forget_before(kept_ms - sides.behind_ms());
    const auto is_gone = [&](const Trace& trace) {
      return !trace.present && (trace.path.empty() || trace.path.stays().back().until_ms < oldest_ms);
    };
    const bool gone = is_gone(track.truth) && is_gone(track.drawn);
    if (gone) end_dither(sides, id, track);
    at = gone ? sides.tracks.erase(at) : std::next(at);
  }
}

/// A client has short-lived bodies of its own, such as sparks. One that lasts may have another id by mistake.
void note_strangers(Comparison& sides, const Frame& drawn) {
  constexpr double lasting_ms = 3000;
  constexpr std::size_t most_named = 4;
  const IdTable& ids = sides.client.recording.ids();
  for (const LayoutBody& body : drawn.layout->bodies) {
    if (sides.strangers.size() == most_named) return;
    if (body.def->kind == BodyKind::fixed) continue;
    const std::optional<BodyId> id = translate(body.id, ids, sides.server.recording.ids());
    const auto track = id ? sides.tracks.find(*id) : sides.tracks.end();
    if (track != sides.tracks.end() && track->second.truth.def != nullptr) continue;
    if (sides.to_ms - sides.client.match_ms(body.born) > lasting_ms)
      sides.strangers.insert(fmt::format("{} (id {})", body.def->label(), ids.quoted(body.id)));
  }
}

/// False if the logs have no body in common in this time.
bool compare_block(Comparison& sides, std::vector<FrameGap>& gaps) {
  bool shared = false;
  for (auto& [id, track] : sides.tracks) {
    if (track.truth.path.empty() || track.drawn.path.empty()) continue;
    shared = true;
    learn_lag(sides, track);
    find_smears(sides, id, track);
    find_dither(sides, id, track);
  }
  find_stalls(sides);
  for (const FrameGap& gap : gaps) {
    if (gap.to_ms <= sides.to_ms) find_hitch(sides, gap);
  }
  std::erase_if(gaps, [&](const FrameGap& gap) { return gap.to_ms <= sides.to_ms; });
  return shared;
}

PictureReport compare_logs(const MatchPeer& server, const MatchPeer& client,
                           const GlitchThresholds& thresholds, Progress& progress) {
  constexpr double unknown_error_ms = 500;
  constexpr double most_error_ms = 2000;
  Comparison sides{server, client, thresholds, server.recording.header().units_per_meter,
                   std::min(client.link.error_ms.value_or(unknown_error_ms), most_error_ms)};
  const double first_ms = client.first_ms();
  const double last_ms = std::min(client.last_ms(), server.last_ms() + sides.behind_ms());
  TrackReader truth(server, server, sides.tracks, server.tick_at(first_ms - sides.behind_ms()));
  TrackReader drawn(client, server, sides.tracks, client.recording.ticks().first);
  const double lead_ms = sides.behind_ms() + block_ms / 2;
  std::vector<FrameGap> gaps;
  bool shared = false;
  double read_ms = first_ms;  // No frame that has been read is later.
  for (sides.to_ms = first_ms - 1; sides.to_ms < last_ms;) {
    progress.report(sides.to_ms - first_ms, last_ms - first_ms);
    sides.from_ms = sides.to_ms;
    // A time without frames is passed in one step.
    const double next_ms = std::min({truth.next_ms(), drawn.next_ms(), last_ms});
    sides.to_ms = std::max(sides.from_ms + block_ms, read_ms <= sides.from_ms ? next_ms : sides.from_ms);
    if (!(sides.to_ms > sides.from_ms)) break;
    if (next_ms <= sides.to_ms + lead_ms) read_ms = sides.to_ms + lead_ms;
    truth.read_until(sides.to_ms + lead_ms);
    drawn.read_until(sides.to_ms + lead_ms);
    sides.frame_ms = drawn.frame_ms();
    std::ranges::copy(drawn.take_gaps(), std::back_inserter(gaps));
    truth.take_gaps();
    if (compare_block(sides, gaps)) {
      shared = true;
      note_strangers(sides, drawn.frame());
    }
    forget_the_past(sides);
  }
  for (auto& [id, track] : sides.tracks) end_dither(sides, id, track);

  PictureReport report{std::move(sides.runs).take(server, client)};
  if (!shared)
    report.unchecked.emplace_back(
        "stall, smear, dither: no body has the same id in both logs at the same time");
  if (!sides.strangers.empty())
    report.unchecked.push_back(
        fmt::format("stall, smear, dither: the server's log has no body with the id of {}; give a body the "
                    "same id in both logs",
                    fmt::join(sides.strangers, ", ")));
  if (!client.recording.has_own_clock())
    report.unchecked.emplace_back(
        "stall: the client's frames are taken to be evenly spaced, which hides a hitch; give each a "
        "`time_ms`");
  if (truth.saw_damage() || drawn.saw_damage())
    report.unchecked.emplace_back("stall, smear, dither: some ticks were left out or are damaged");
  if (!sides.left_out.empty())
    report.unchecked.push_back(fmt::format(
        "stall: the picture of {} stood for over half a second with no sign of a fault in the link, so "
        "it is taken to have been left out; despawn a body that the client stops drawing",
        fmt::join(sides.left_out, ", ")));
  return report;
}

}  // namespace

Path::Nearest Comparison::source_of(const Track& track, Vec2d point, double time_ms, Vec2d heading) const {
  constexpr double usual_lag_ms = 120;
  return track.truth.path.nearest({point, time_ms - behind_ms(), time_ms + ahead_ms(),
                                   time_ms - track.lag_ms.value_or(usual_lag_ms), heading,
                                   distance(track, 0.01)});
}

BodyNotes::Summary Comparison::client_notes_of(BodyId id, TickRange ticks) {
  const std::optional<BodyId> own = translate(id, server.recording.ids(), client.recording.ids());
  return own ? client_notes.of(*own, ticks) : BodyNotes::Summary{};
}

}  // namespace tickscope::picture

namespace tickscope {

std::vector<const MatchPeer*> clients_of(const Match& match) {
  std::vector<const MatchPeer*> clients;
  for (const MatchPeer& peer : match.peers) {
    if (peer.role == Role::client && match.main().role == Role::server) clients.push_back(&peer);
  }
  return clients;
}

PictureReport find_picture_faults(const Match& match, const MatchPeer& client,
                                  const GlitchThresholds& thresholds, Progress& progress) {
  const MatchPeer& server = match.main();
  const auto refusal = [](const char* reason) {
    return PictureReport{.unchecked = {std::string("stall, smear, dither: ") + reason}};
  };
  if (server.role != Role::server || &server == &client)
    return refusal("they need the server's log too; give the match's folder, with --peer");
  if (server.recording.empty() || client.recording.empty() || !server.recording.header().has_frames)
    return refusal("a log has no frames");
  PictureReport report = picture::compare_logs(server, client, thresholds, progress);
  if (client.link.basis == ClockBasis::none)
    report.unchecked.emplace_back(
        "stall, smear, dither: the clock is unknown, so the logs are taken to start together; log messages "
        "both ways");
  for (PictureFault& fault : report.faults) {
    fault.peer = client.name;
    fault.server_ticks = {server.tick_at(client.match_ms(fault.ticks.first)),
                          server.tick_at(client.match_ms(fault.ticks.last))};
    fault.message = picture_message(fault, server.recording.header());
  }
  return report;
}

std::vector<PictureReport> find_picture_faults(const Match& match, std::span<const MatchPeer* const> clients,
                                               const GlitchThresholds& thresholds, Progress& progress) {
  std::vector<PictureReport> reports(clients.size());
  run_tasks(clients.size(), progress, [&](const Task& task) {
    const Match own{match.name, {match.main(), *clients[task.index]}};
    reports[task.index] = find_picture_faults(own, own.peers[clients[task.index] == &match.main() ? 0 : 1],
                                              thresholds, task.progress);
  });
  return reports;
}

}  // namespace tickscope
