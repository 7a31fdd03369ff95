#include "engine/store/match/join.h"

#include <fmt/core.h>

#include "engine/model/limits.h"
#include "engine/platform/tasks.h"
#include "engine/store/match/mixture.h"
#include "engine/store/match/pairing.h"
#include "engine/store/match/shared_records.h"
#include "engine/store/match/slips.h"
#include "engine/store/match/traffic.h"

namespace tickscope {
namespace {

std::string mismatch_text(const std::string& match, const MatchPeer& a, const MatchPeer& b,
                          const Mismatch& mismatch) {
  const std::string both = fmt::format("{}: {} and {}", match, file_of(a), file_of(b));
  if (const auto slip = logging_slip_in(a, b)) return fmt::format("{} do not fit together: {}", both, *slip);
  if (!mismatch.certain)
    return fmt::format("{} may be from two different matches: {}", both, mismatch.reason);
  return fmt::format("{} are from two different matches: {}; give each match a folder of its own", both,
                     mismatch.reason);
}

/// The default peer comes first.
std::vector<MatchPeer> peers_of(const std::string& match, std::vector<Recording> logs) {
  std::vector<MatchPeer> peers;
  peers.reserve(logs.size());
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
    const std::string reason =
        second.recording.header().peer
            ? "both are a server's, unless one was not given the role of a client"
            : file_of(second) + R"( has no "peer" in a version 2 header, so it counts as a server's)";
    throw InputError(mismatch_text(match, peers[0], peers[1], {.reason = reason, .certain = true}));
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
  Joiner(Match& match, Warnings& warnings, Progress& progress, bool growing)
      : match_(&match),
        warnings_(&warnings),
        progress_(&progress),
        growing_(growing),
        routes_(Routes::of(match.peers, progress)),
        placed_(match.peers.size()),
        impossible_(match.peers.size()) {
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
      for (const Meeting& meeting : meetings_with(partners.front())) {
        if (link_by_messages(meeting, partners.front())) partners.push_back(meeting.own);
      }
    }
  }

 private:
  /// What the messages between a peer that is not yet placed and one that is say of its clock.
  struct Meeting {
    std::size_t own = 0;
    Warnings warnings{};
    bool impossible = false;  ///< No clock fits them.
    std::optional<PeerLink> link{};
  };

  std::vector<Meeting> meetings_with(std::size_t other) {
    std::vector<Meeting> meetings;
    for (std::size_t own = 1; own < placed_.size(); ++own) {
      if (placed_[own]) continue;
      Meeting& meeting = meetings.emplace_back(Meeting{own});
      settle_wraps(own, other, meeting.warnings);
    }
    run_tasks(meetings.size(), *progress_, [&](const Task& task) { fit_link(meetings[task.index], other); });
    return meetings;
  }

  std::vector<ClockSample> samples_of(std::size_t own, std::size_t other, bool out) const {
    const Route& route = out ? routes_.between(own, other) : routes_.between(other, own);
    const LogClock& clock = match_->peers[other].link.clock;
    const auto is_sure = [](const PairedMessage& message) { return message.sure && message.is_whole(); };
    const auto sure = std::ranges::count_if(route.messages, is_sure);
    const bool only_sure = sure * 5 > std::ranges::count_if(route.messages, &PairedMessage::is_whole);
    std::vector<ClockSample> samples;
    for (const PairedMessage& message : route.messages) {
      if (!message.is_whole() || (only_sure && !message.sure)) continue;
      const double own_ms = out ? message.sent_ms : message.received_ms;
      const double difference_ms = clock.to_match(out ? message.received_ms : message.sent_ms) - own_ms;
      if (std::abs(own_ms) < 1e18 && std::abs(difference_ms) < 1e18)
        samples.push_back({own_ms, difference_ms});
    }
    return samples;
  }

  /// `ends` are the peers `own` and `other`.
  LinkFigures figures_of(std::size_t own, std::size_t other, const std::array<MatchPeer, 2>& ends) const {
    return LinkFigures::of(Flow::of(routes_.between(own, other), ends, 0, 1).journeys,
                           Flow::of(routes_.between(other, own), ends, 1, 0).journeys);
  }

  /// Pairs a route whose keys start again anew, by the way back, if that has keys of its own.
  bool settle_by_replies(std::size_t from, std::size_t to) {
    const Route& back = routes_.between(to, from);
    if (!routes_.between(from, to).restarts || back.ambiguous) return false;
    std::vector<double> differences;
    for (const PairedMessage& message : back.messages) {
      if (message.is_whole() && message.sure) differences.push_back(message.sent_ms - message.received_ms);
    }
    if (differences.size() < 10) return false;
    routes_.by_ends[{from, to}] = paired_again(routes_.between(from, to), *median_of(std::move(differences)));
    return true;
  }

  /// Keys that wrap around fit at every wrap. The replies, the ticks or the poses tell which is right.
  void settle_wraps(std::size_t own, std::size_t other, Warnings& warnings) {
    if (!routes_.between(own, other).ambiguous && !routes_.between(other, own).ambiguous) return;
    if (settle_by_replies(own, other) || settle_by_replies(other, own)) return;
    const MatchPeer& peer = match_->peers[own];
    const MatchPeer& partner = match_->peers[other];
    const std::optional<PeerLink> by_ticks =
        count_alike(peer, partner) ? link_from_ticks(peer, partner) : std::nullopt;
    const std::optional<double> shift_ms =
        by_ticks ? by_ticks->offset_ms : search_poses(peer, partner, *progress_).shift_ms;
    if (!shift_ms) {
      warnings.push_back(
          fmt::format("{}: the keys of the messages of {} wrap around, so its clock is right only if its log "
                      "and that of {} began together; give each message a key of its own",
                      match_->name, peer.name, partner.name));
      return;
    }
    // A client draws the past, by about this much.
    const double behind_ms = by_ticks ? 0 : 100;
    const double offset_ms =
        partner.link.clock.to_own(peer.first_ms() + *shift_ms + behind_ms) - peer.first_ms();
    routes_.by_ends[{own, other}] = paired_again(routes_.between(own, other), offset_ms);
    routes_.by_ends[{other, own}] = paired_again(routes_.between(other, own), -offset_ms);
  }

  /// Several run at once, so each reads its own copies of the two logs.
  void fit_link(Meeting& meeting, std::size_t other) const {
    const std::size_t own = meeting.own;
    std::vector<ClockSample> out = samples_of(own, other, true);
    std::vector<ClockSample> in = samples_of(own, other, false);
    if (out.empty() || in.empty()) return;
    std::array ends{match_->peers[own], match_->peers[other]};
    MatchPeer& peer = ends[0];
    const MatchPeer& partner = ends[1];
    const double first_ms = peer.first_ms();
    const Route& outward = routes_.between(own, other);
    const Route& inward = routes_.between(other, own);
    const ClockFit fit =
        fit_clock(std::move(out), std::move(in), first_ms, peer.last_ms(),
                  {outward.polled_ms, inward.polled_ms, std::max(outward.untimed_ms, inward.untimed_ms)});
    meeting.impossible = !fit.fits;
    if (meeting.impossible) return;
    peer.link = {.clock = fit.clock,
                 .basis = std::max(ClockBasis::messages, partner.link.basis),
                 .offset_ms = std::nullopt,
                 .error_ms = std::nullopt,
                 .steady = fit.steady,
                 .partner = partner.name};
    if (partner.link.offset_ms) {
      peer.link.offset_ms = fit.clock.to_match(first_ms) - first_ms;
      peer.link.error_ms = fit.error_ms + *partner.link.error_ms;
      if (fit.drift_known) peer.link.drift_ppm = fit.drift_ppm + 0.0;
    }
    const LinkFigures figures = figures_of(own, other, ends);
    if (figures.rtt_ms) peer.link.rtt_ms = std::max(0.0, *figures.rtt_ms);
    peer.link.loss = figures.loss;
    meeting.link = std::move(peer.link);
  }

  bool link_by_messages(const Meeting& meeting, std::size_t other) {
    const std::size_t own = meeting.own;
    progress_->throw_if_cancelled();
    warnings_->insert(warnings_->end(), meeting.warnings.begin(), meeting.warnings.end());
    if (meeting.impossible && !impossible_[own]) impossible_[own] = other;
    if (!meeting.link) return false;
    MatchPeer& peer = match_->peers[own];
    const MatchPeer& partner = match_->peers[other];
    peer.link = *meeting.link;
    if (count_alike(peer, partner)) {
      check(peer, partner, MessageEvidence::paired, {});
    } else if (partner.role == Role::server && !growing_) {
      PoseAgreement poses = check_poses(peer, partner);
      if (poses.is_doubtful()) {
        // It may be far behind, as a spectator is.
        if (const PoseAgreement anywhere = search_poses(peer, partner, *progress_); anywhere.confirms())
          poses = anywhere;
      }
      check(peer, partner, MessageEvidence::paired, poses);
    }
    return placed_[own] = true;
  }

  void link_without_messages(std::size_t own) {
    MatchPeer& peer = match_->peers[own];
    const std::size_t other = impossible_[own].value_or(0);
    const MatchPeer& partner = match_->peers[other];
    const MessageEvidence messages =
        impossible_[own] ? MessageEvidence::impossible : evidence_without_link(routes_, own, other);
    const bool alike = count_alike(peer, partner);
    const PoseAgreement poses = alike && messages == MessageEvidence::none
                                    ? PoseAgreement{}
                                    : search_poses(peer, partner, *progress_);
    check(peer, partner, messages, poses);
    if (const std::optional<PeerLink> by_ticks = alike ? link_from_ticks(peer, partner) : std::nullopt) {
      peer.link = *by_ticks;
    } else if (impossible_[own]) {
      peer.link = link_from_records(peer, partner, {}, {}, poses.shift_ms, *progress_, &server_events_);
    } else {
      peer.link =
          link_from_records(peer, partner, samples_of(own, other, true), samples_of(own, other, false),
                            poses.shift_ms, *progress_, &server_events_);
    }
    if (!impossible_[own]) peer.link.loss = figures_of(own, other, {peer, partner}).loss;
    placed_[own] = true;
  }

  static bool count_alike(const MatchPeer& a, const MatchPeer& b) {
    return a.role == Role::peer && b.role == Role::peer;
  }

  void check(const MatchPeer& peer, const MatchPeer& partner, MessageEvidence messages,
             const PoseAgreement& poses) const {
    const std::optional<Mismatch> mismatch =
        growing_ ? std::nullopt : mismatch_of(peer, partner, messages, poses);
    if (!mismatch) return;
    const std::string text = mismatch_text(match_->name, peer, partner, *mismatch);
    if (mismatch->certain) throw InputError(text);
    warnings_->push_back(text);
  }

  Match* match_;
  Warnings* warnings_;
  Progress* progress_;
  bool growing_;
  Routes routes_;
  std::vector<bool> placed_;
  /// For each peer, one with which no clock fits its messages.
  std::vector<std::optional<std::size_t>> impossible_;
  std::shared_ptr<const EventTimes> server_events_;
};

void warn_of_doubts(const Match& match, Warnings& warnings) {
  const auto warn = [&](const std::string& text) { warnings.push_back(match.name + ": " + text); };
  constexpr std::size_t most_named = 8;
  std::string names;
  for (std::size_t i = 0; i < std::min(match.missing.size(), most_named); ++i)
    names += fmt::format(R"({}"{}"{})", i > 0 ? ", " : "", match.missing[i],
                         misspelling_hint(match, match.missing[i]));
  if (!names.empty()) {
    warn(fmt::format("messages name {}{}, but no log's header has {}; a log may be missing", names,
                     match.missing.size() > most_named ? " and more" : "",
                     match.missing.size() > 1 ? "those names" : "that name"));
  }
  const Header& main = match.main().recording.header();
  for (const MatchPeer& peer : match.peers) {
    if (!peer.link.offset_ms)
      warn(
          fmt::format("the clock of {} cannot be told; that takes a message each way, with its `send` and "
                      "its `receive` logged",
                      peer.name));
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
  auto peers = peers_of(name, std::move(logs));
  Match match{std::move(name), std::move(peers)};
  limit_caches(match);
  Joiner(match, warnings, progress, growing).join();
  warn_of_doubts(match, warnings);
  return match;
}

}  // namespace tickscope
