// Tells whether two logs are of the same match.
#pragma once

#include "engine/store/match/routes.h"
#include "engine/store/match/shared_poses.h"

namespace tickscope {

/// Why two logs seem to be from different matches.
struct Mismatch {
  std::string reason;
  bool certain = true;  ///< If not, they are joined with a warning.
};

/// What the messages between two logs say of them.
enum class MessageEvidence : std::uint8_t {
  paired,
  none,
  unnamed,     ///< One names the other, which logs messages and never names it.
  unpaired,    ///< Both log messages between them, and none is in both logs.
  impossible,  ///< On any clock, they arrive before they leave.
};

/// For logs that their messages have not put on one clock.
MessageEvidence evidence_without_link(const Routes& routes, std::size_t own, std::size_t other);

/// `poses` are from `search_poses`, or from `check_poses` if that left no doubt.
std::optional<Mismatch> mismatch_of(const MatchPeer& own, const MatchPeer& other, MessageEvidence messages,
                                    const PoseAgreement& poses);

}  // namespace tickscope
