// One self-contained HTML page about a match: its shots, corrections, desync and stutter.
#pragma once

#include "engine/analysis/shots/verdict.h"
#include "engine/store/match/match.h"
#include "engine/store/notes.h"

namespace tickscope {

/// Draws a shot under its match's theory, and returns the bytes of a PNG file.
using ShotPainter = std::function<std::string(const Shot&, const std::shared_ptr<const Theory>&)>;

constexpr std::size_t usual_worst_shots = 12;

/// `policy` is as for `judge`. At most `worst` shots get a picture, and as many corrections. If `peer` is a
/// client, the other clients are left out. The recording is the one that judges the shots of `match`, if
/// there is one. The page begins with the `lead` shot.
std::string report_html(const Recording& recording, const Notes& notes, const std::optional<Policy>& policy,
                        const ShotPainter& paint, Progress& progress, std::size_t worst = usual_worst_shots,
                        const Match* match = nullptr, const std::optional<std::string>& peer = {},
                        std::optional<ShotId> lead = {});

}  // namespace tickscope
