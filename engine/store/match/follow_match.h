// Follows a folder in which a server and its clients are still writing their logs.
#pragma once

#include "engine/store/match/match.h"
#include "tickscope/model/error.h"

namespace tickscope {

/// Waits for the folder to exist and hold a log, and picks up each new one. It calls `changed` with the match
/// whenever there is more of it, and with the warnings that it has not given before. A log with a bad record
/// gives a warning, and keeps what came before. It goes on until it is cancelled, since a peer may yet join.
///
/// Each log is a copy, which `Recording::refresh` keeps up to date. A peer that starts its log afresh gets
/// another, with another `Recording::file`. A log that was deleted is dropped when another begins, and one
/// that a collector has replaced is dropped at once. `ended` says that every log so far has ended.
[[noreturn]] void follow_match(const std::filesystem::path& folder,
                               const std::function<void(std::optional<Match>, Warnings, bool ended)>& changed,
                               Progress& progress);

}  // namespace tickscope
