#include "engine/analysis/picture/excerpt.h"

#include "engine/analysis/picture/snapshots.h"

namespace tickscope {
namespace {

std::vector<PictureExcerpt::Point> excerpt_points(const MatchPeer& peer, const MatchPeer& server, BodyId body,
                                                  double from_ms, double to_ms) {
  constexpr std::size_t most_frames = 4000;
  const Recording& log = peer.recording;
  const std::optional<BodyId> id = translate(body, server.recording.ids(), log.ids());
  const double scale = server.recording.header().units_per_meter / log.header().units_per_meter;
  std::vector<PictureExcerpt::Point> points;
  std::optional<Tick> jumped;
  std::optional<Tick> tick = peer.tick_at(from_ms);
  for (std::size_t count = 0; id && tick && peer.match_ms(*tick) <= to_ms && count < most_frames;
       tick = log.next_stored(*tick), ++count) {
    const Frame frame = log.foreground(*tick);
    const BodyState* state = frame.state_of(*id);
    const bool known = state != nullptr && is_finite(state->pose.position) && !frame.lost;
    const auto before =
        std::exchange(jumped, known ? std::optional(frame.layout->find(*id)->jumped) : std::nullopt);
    if (known)
      points.push_back({peer.match_ms(*tick), widen(state->pose.position) * scale, before != jumped});
  }
  return points;
}

}  // namespace

bool PictureExcerpt::is_upright() const {
  double lean = 0;
  for (std::size_t i = 1; i < drawn.size(); ++i)
    lean += std::abs(drawn[i].at.y - drawn[i - 1].at.y) - std::abs(drawn[i].at.x - drawn[i - 1].at.x);
  return lean > 0;
}

std::pair<double, double> excerpt_time(const Match& match, const PictureFault& fault, double time_ms) {
  constexpr double margin_ms = 350;
  constexpr double part_ms = 800;
  const MatchPeer& client = match.peer(fault.peer);
  double first_ms = client.match_ms(fault.ticks.first);
  double last_ms = client.match_ms(fault.ticks.last);
  if (fault.count > 1 && last_ms - first_ms > 2 * part_ms) {
    // It goes a part at a time, so that it holds still during playback.
    first_ms += std::floor((std::clamp(time_ms, first_ms, last_ms) - first_ms) / part_ms) * part_ms;
    last_ms = first_ms + part_ms;
  }
  return {first_ms - margin_ms, last_ms + margin_ms};
}

PictureExcerpt excerpt_of(const Match& match, const PictureFault& fault, double time_ms) {
  const MatchPeer& server = match.main();
  const MatchPeer& client = match.peer(fault.peer);
  PictureExcerpt excerpt;
  std::tie(excerpt.from_ms, excerpt.to_ms) = excerpt_time(match, fault, time_ms);
  excerpt.drawn = excerpt_points(client, server, fault.bodies[0], excerpt.from_ms, excerpt.to_ms);
  excerpt.truth = excerpt_points(server, server, fault.bodies[0], excerpt.from_ms, excerpt.to_ms);

  picture::SnapshotLog messages(server, client);
  for (const picture::Stream& stream : messages.streams(excerpt.from_ms, excerpt.to_ms)) {
    if (fault.wait ? stream.kind != fault.wait->kind : !stream.regular) continue;
    excerpt.snapshot_kind = stream.kind;
    for (Journey journey : stream.journeys) {
      if (!journey.message.is_whole() && stream.logged == MessagesLogged::both &&
          journey.message.sent_ms + stream.delay_ms < client.last_ms())
        journey.delivery = Delivery::lost;
      if (!(journey.message.received_ms < excerpt.from_ms) && journey.time_ms() <= excerpt.to_ms &&
          (journey.message.is_whole() || journey.time_ms() >= excerpt.from_ms))
        excerpt.snapshots.push_back(journey);
    }
    break;
  }
  return excerpt;
}

}  // namespace tickscope
