#include "engine/store/match/slips.h"

#include <fmt/core.h>

#include "engine/format/json/key_hints.h"
#include "engine/format/json/record_json.h"
#include "engine/store/match/shared_poses.h"

namespace tickscope {
namespace {

std::optional<std::string> logging_slip_in(const MatchPeer& peer) {
  const Recording& log = peer.recording;
  const std::string file = file_of(peer);
  const Header& header = log.header();
  if (lacks_version_2(header))
    return fmt::format(R"({} has a "peer", which needs "version": 2 in its header)", file);
  const auto [first, last] = log.ticks();
  if (last - first < 10) return std::nullopt;
  // A wrong unit is off by a factor of 1,000, and a slow or paused game by far less.
  const double step_ms = (log.time_ms(last) - log.time_ms(first)) / static_cast<double>(last - first);
  if (step_ms > header.tick_ms() / 100 && step_ms < header.tick_ms() * 100) return std::nullopt;
  return fmt::format(
      "in {}, time_ms advances by {:.3g} a tick, and a tick at {:g} Hz takes {:.3g} ms; write it in "
      "milliseconds",
      file, step_ms, header.tick_hz, header.tick_ms());
}

}  // namespace

std::string file_of(const MatchPeer& peer) {
  return std::filesystem::path(peer.recording.name()).filename().string();
}

std::optional<std::string> logging_slip_in(const MatchPeer& a, const MatchPeer& b) {
  for (const MatchPeer* peer : {&a, &b}) {
    if (auto slip = logging_slip_in(*peer)) return slip;
  }
  const Header& of_a = a.recording.header();
  const Header& of_b = b.recording.header();
  if (a.role == b.role) return std::nullopt;
  const std::string doubt = ", unless they are from two different matches";
  if (of_a.units_per_meter != of_b.units_per_meter || of_a.y_down != of_b.y_down)
    return "their headers differ in units_per_meter or y_down; write every log in the same units" + doubt;
  const bool a_moves = has_motion(a.recording);
  if (a_moves == has_motion(b.recording)) return std::nullopt;
  return fmt::format(R"(bodies move in {} and not in {}; log a "frame" with their poses in each tick{})",
                     file_of(a_moves ? a : b), file_of(a_moves ? b : a), doubt);
}

std::string misspelling_hint(const Match& match, const std::string& name) {
  // Players are often numbered, and "p2" is then no slip for "p1".
  const auto has_digit = [](std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
  };
  std::vector<std::string_view> names;
  names.reserve(match.peers.size());
  for (const MatchPeer& peer : match.peers) names.emplace_back(peer.name);
  const KeyHint hint = nearest_key(name, names);
  return hint.close && !has_digit(name) ? fmt::format(R"( (misspelt for "{}"?))", hint.nearest) : "";
}

}  // namespace tickscope
