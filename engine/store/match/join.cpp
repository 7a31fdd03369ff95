#include "engine/store/match/join.h"

#include <fmt/core.h>

#include "engine/model/limits.h"
#include "engine/store/match/shared_poses.h"
#include "engine/store/match/shared_records.h"
#include "engine/store/match/traffic.h"

namespace tickscope {
namespace {

std::string file_of(const MatchPeer& peer) {
  return std::filesystem::path(peer.recording.name()).filename().string();
}

[[noreturn]] void refuse_mixture(const std::string& match, const MatchPeer& a, const MatchPeer& b,
                                 const std::string& reason) {
  throw InputError(
      fmt::format("{}: {} and {} are from two different matches: {}; give each match a folder of "
                  "its own",
                  match, file_of(a), file_of(b), reason));
}

/// The default peer comes first.
std::vector<MatchPeer> peers_of(const std::string& match, std::vector<Recording> logs) {
  std::vector<MatchPeer> peers;
  for (Recording& log : logs) peers.push_back(MatchPeer::of(std::move(log)));
  std::ranges::stable_sort(peers, {}, &MatchPeer::name);
  if (const auto twin = std::ranges::adjacent_find(peers, {}, &MatchPeer::name); twin != peers.end()) {
    throw InputError(fmt::format(
        R"({}: {} and {} both have the peer name "{}"; if they are from two matches, give each match a folder of )"
        "its own, and otherwise give each process a name of its own",
        match, file_of(*twin), file_of(*(twin + 1)), twin->name));
  }
  std::ranges::stable_partition(peers, [](const MatchPeer& peer) { return peer.role == Role::server; });
  if (peers.size() > 1 && peers[1].role == Role::server) {
    const MatchPeer& second = peers[peers[0].recording.header().peer ? 1 : 0];
    refuse_mixture(
        match, peers[0], peers[1],
        second.recording.header().peer
            ? "both are a server's"
            : file_of(second) + R"( has no "peer" in a version 2 header, so it counts as a server's)");
  }
  for (const MatchPeer& peer : peers) {
    if (peers.size() > 1 && !peer.recording.header().has_frames) {
      throw InputError(
          fmt::format("{}: {} is an inputs-only replay, which cannot be part of a match; `tickscope "
                      "convert --frames` stores its frames",
                      match, file_of(peer)));
    }
  }
  return peers;
}

class Joiner {
 public:
  Joiner(Match& match, Progress& progress, bool growing)
      : match_(&match),
        progress_(&progress),
        growing_(growing),
        routes_(Routes::of(match.peers, progress)),
        placed_(match.peers.size()) {
    placed_[0] = true;
    match.missing = routes_.missing;
    std::ranges::sort(match.missing);
  }

  /// Each peer is linked to the default one if it can be, and otherwise to one that is linked already.
  void join() {
    for (std::deque<std::size_t> partners{0};; partners.pop_front()) {
      if (partners.empty()) {
        const std::size_t next = std::ranges::find(placed_, false) - placed_.begin();
        if (next == placed_.size()) return;
        link_without_messages(next);
        partners.push_back(next);
      }
      for (std::size_t own = 1; own < placed_.size(); ++own) {
        if (!placed_[own] && link_by_messages(own, partners.front())) partners.push_back(own);
      }
    }
  }

 private:
  std::vector<ClockSample> samples_of(std::size_t own, std::size_t other, bool out) const {
    const Route& route = out ? routes_.between(own, other) : routes_.between(other, own);
    const LogClock& clock = match_->peers[other].link.clock;
    const auto is_sure = [](const PairedMessage& message) { return message.sure && message.is_whole(); };
    const auto sure = std::ranges::count_if(route.messages, is_sure);
    const bool only_sure = sure * 2 > std::ranges::count_if(route.messages, &PairedMessage::is_whole);
    std::vector<ClockSample> samples;
    for (const PairedMessage& message : route.messages) {
      if (!message.is_whole() || (only_sure && !message.sure)) continue;
      const double own_ms = out ? message.sent_ms : message.received_ms;
      const double difference_ms = clock.to_match(out ? message.received_ms : message.sent_ms) - own_ms;
      if (std::isfinite(difference_ms)) samples.push_back({own_ms, difference_ms});
    }
    return samples;
  }

  LinkFigures figures_of(std::size_t own, std::size_t other) const {
    return LinkFigures::of(Flow::of(routes_.between(own, other), match_->peers, own, other).journeys,
                           Flow::of(routes_.between(other, own), match_->peers, other, own).journeys);
  }

  bool link_by_messages(std::size_t own, std::size_t other) {
    progress_->report(static_cast<double>(own), static_cast<double>(placed_.size()));
    std::vector<ClockSample> out = samples_of(own, other, true);
    std::vector<ClockSample> in = samples_of(own, other, false);
    if (out.empty() || in.empty()) return false;
    MatchPeer& peer = match_->peers[own];
    const MatchPeer& partner = match_->peers[other];
    const double first_ms = peer.first_ms();
    const ClockFit fit = fit_clock(std::move(out), std::move(in), first_ms, peer.last_ms());
    peer.link = {.clock = fit.clock,
                 .basis = std::max(ClockBasis::messages, partner.link.basis),
                 .offset_ms = std::nullopt,
                 .error_ms = std::nullopt,
                 .drift_ppm = fit.steady ? std::optional(fit.drift_ppm + 0.0) : std::nullopt,
                 .steady = fit.steady,
                 .partner = partner.name};
    if (partner.link.offset_ms) {
      peer.link.offset_ms = fit.clock.to_match(first_ms) - first_ms;
      peer.link.error_ms = fit.error_ms + *partner.link.error_ms;
    }
    const LinkFigures figures = figures_of(own, other);
    peer.link.rtt_ms = std::max(0.0, *figures.rtt_ms);
    peer.link.loss = figures.loss;
    // A record with no time of its own may be up to a tick early.
    if (*figures.rtt_ms < -10 - peer.recording.header().tick_ms() - partner.recording.header().tick_ms())
      refuse(peer, partner, "on any clock, their messages arrive before they leave");
    if (peer.role == Role::client && partner.role == Role::server)
      check(peer, partner, check_poses(peer, partner));
    return placed_[own] = true;
  }

  void link_without_messages(std::size_t own) {
    MatchPeer& peer = match_->peers[own];
    const MatchPeer& main = match_->main();
    const std::vector<ClockSample> out = samples_of(own, 0, true);
    const std::vector<ClockSample> in = samples_of(own, 0, false);
    const bool count_alike = peer.role == Role::peer && main.role == Role::peer;
    const std::optional<PeerLink> by_ticks = count_alike ? link_from_ticks(peer, main) : std::nullopt;
    if (count_alike && peer.recording.header().tick_hz != main.recording.header().tick_hz)
      refuse(peer, main, "peers count the same ticks, and these have different rates");
    if (count_alike && !by_ticks) refuse(peer, main, "they have no tick in common");
    if (by_ticks) {
      // Peers that have desynced have their bodies in other places, but they do have the same bodies.
      if (!share_a_body(peer, main)) refuse(peer, main, "they have no body in common");
      peer.link = *by_ticks;
    } else {
      const PoseAgreement poses = search_poses(peer, main, *progress_);
      // Two clients may each see only what is near them.
      if (main.role == Role::server) check(peer, main, poses);
      peer.link = link_from_records(peer, main, out, in, poses.shift_ms, *progress_);
    }
    peer.link.loss = figures_of(own, 0).loss;
    placed_[own] = true;
  }

  static bool share_a_body(const MatchPeer& a, const MatchPeer& b) {
    const Tick tick = std::max(a.recording.ticks().first, b.recording.ticks().first);
    const Frame of_a = a.recording.frame(tick);
    const Frame of_b = b.recording.frame(tick);
    return of_a.states.empty() || of_b.states.empty() ||
           std::ranges::any_of(of_a.bodies(), [&](const LayoutBody& body) {
             const auto id = translate(body.id, a.recording.ids(), b.recording.ids());
             return id && of_b.def_of(*id) != nullptr;
           });
  }

  void check(const MatchPeer& client, const MatchPeer& server, const PoseAgreement& poses) const {
    if (!poses.rules_out()) return;
    refuse(client, server,
           fmt::format(
               "only {} of {} poses that {} drew are near the server's, unless the two logs use other ids "
               "or units",
               poses.found, poses.tried, client.name));
  }

  void refuse(const MatchPeer& a, const MatchPeer& b, const std::string& reason) const {
    if (!growing_) refuse_mixture(match_->name, a, b, reason);
  }

  Match* match_;
  Progress* progress_;
  bool growing_;
  Routes routes_;
  std::vector<bool> placed_;
};

void warn_of_doubts(const Match& match, Warnings& warnings) {
  const auto warn = [&](const std::string& text) { warnings.push_back(match.name + ": " + text); };
  constexpr std::size_t most_named = 8;
  std::string names;
  for (std::size_t i = 0; i < std::min(match.missing.size(), most_named); ++i)
    names += fmt::format(R"({}"{}")", i > 0 ? ", " : "", match.missing[i]);
  if (!names.empty()) {
    warn(fmt::format("messages name {}{}, but no log's header has {}; a log may be missing", names,
                     match.missing.size() > most_named ? " and more" : "",
                     match.missing.size() > 1 ? "those names" : "that name"));
  }
  const Header& main = match.main().recording.header();
  for (const MatchPeer& peer : match.peers) {
    if (!peer.link.offset_ms)
      warn(fmt::format("the clock of {} cannot be told; log `send` and `receive` on both sides", peer.name));
    const Header& header = peer.recording.header();
    if (header.units_per_meter != main.units_per_meter || header.y_down != main.y_down) {
      warn(fmt::format(
          "{} and {} differ in units_per_meter or y_down; their positions are compared as they are",
          file_of(peer), file_of(match.main())));
    }
  }
}

}  // namespace

void check_peer_count(const std::string& match, std::size_t count) {
  if (count > limits::peers)
    throw InputError(fmt::format("{}: it holds more logs than the limit of {} peers", match, limits::peers));
}

void limit_caches(Match& match) {
  for (MatchPeer& peer : std::span(match.peers).subspan(1))
    peer.recording.limit_cache(2 * Recording::cache_bytes / match.peers.size());
}

Match join_logs(std::string name, std::vector<Recording> logs, Warnings& warnings, Progress& progress,
                bool growing) {
  check_peer_count(name, logs.size());
  Match match{name, peers_of(name, std::move(logs))};
  limit_caches(match);
  Joiner(match, progress, growing).join();
  warn_of_doubts(match, warnings);
  return match;
}

}  // namespace tickscope
