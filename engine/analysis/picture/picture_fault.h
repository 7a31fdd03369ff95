// Finds the faults in what a client drew, by comparing it with the server's truth.
// docs/reference/stutter.md gives the rule for each kind.
#pragma once

#include "engine/analysis/glitches/glitch.h"
#include "engine/store/match/match.h"

namespace tickscope {

enum class PictureKind : std::uint8_t { stall, smear, dither };
constexpr auto names_of(PictureKind) { return std::array{"stall", "smear", "dither"}; }

enum class PictureReason : std::uint8_t {
  unexplained,
  // Of a stall.
  lost,
  late,
  not_sent,
  short_buffer,
  hitch,  ///< The client drew no frames.
  // Of a smear: how the server moved the body.
  teleport,
  respawn,
  overridden,
  jump,  ///< No record marks it.
  // Of a dither.
  corrections,
  out_of_order,
};
constexpr auto names_of(PictureReason) {
  return std::array{"unexplained", "lost",    "late",     "not_sent", "short_buffer", "hitch",
                    "teleport",    "respawn", "override", "jump",     "corrections",  "out_of_order"};
}

/// Which ends of the server's messages to a client are logged.
enum class MessagesLogged : std::uint8_t { none, sends, receives, both };

/// The wait between two snapshots, each of which was the newest when it came.
struct SnapshotWait {
  std::string kind;        ///< Of the messages that were taken for snapshots.
  double interval_ms = 0;  ///< From one to the next, as a rule.
  double wait_ms = 0;      ///< From one arrival to the next.
  double needed_ms = 0;    ///< The buffer that would have covered it.
  int lost = 0;            ///< It needs both ends, like the next two.
  double late_ms = 0;      ///< How much longer than usual the next one took.
  double unsent_ms = 0;    ///< The longest time in which the server sent none.
};

/// One fault, or a run of the same. The figures are of the worst.
struct PictureFault {
  PictureKind kind = PictureKind::stall;
  PictureReason reason = PictureReason::unexplained;
  std::string peer;
  TickRange ticks;             ///< The client's.
  TickRange server_ticks;      ///< Of the same moments.
  TickRange worst;             ///< The client's ticks of the worst one.
  std::vector<BodyId> bodies;  ///< As the server numbers them. The worst comes first.
  std::string label;           ///< Of the first body.
  int count = 1;
  double size = 0;         ///< How far it fell behind, slid or went back, in the server's units.
  Vec2 point;              ///< Where it was drawn.
  double duration_ms = 0;  ///< How long it stood, slid or went back and forth.

  // Of a stall.
  MessagesLogged logged = MessagesLogged::none;
  std::optional<SnapshotWait> wait;  ///< Empty if no wait for a message fits it.
  std::optional<double> buffer_ms;   ///< How far it was drawn behind the snapshots' usual arrival.
  bool blends = true;                ///< False if the picture only ever stands or jumps.
  // Of a smear.
  int frames = 0;   ///< How many show it where it never was.
  std::string why;  ///< The override's.

  std::string message;
};

struct PictureReport {
  std::vector<PictureFault> faults;    ///< By tick.
  std::vector<std::string> unchecked;  ///< As in GlitchReport.
};

/// The peers whose pictures can be checked: the clients, if the match has a server.
std::vector<const MatchPeer*> clients_of(const Match& match);

PictureReport find_picture_faults(const Match& match, const MatchPeer& client,
                                  const GlitchThresholds& thresholds, Progress& progress);

/// For each of these clients, on several cores.
std::vector<PictureReport> find_picture_faults(const Match& match, std::span<const MatchPeer* const> clients,
                                               const GlitchThresholds& thresholds, Progress& progress);

/// What happened and what to do, in whole sentences. `server` gives the units.
std::string picture_message(const PictureFault& fault, const Header& server);

}  // namespace tickscope
