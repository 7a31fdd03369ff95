// The part of the report on what the clients drew.
#pragma once

#include "engine/store/match/match.h"

namespace tickscope {

/// Markup, or nothing for a match that lacks a server or a client. If `peer` names a client, it is of that
/// one.
std::string picture_section(const Match& match, const std::optional<std::string>& peer, Progress& progress);

}  // namespace tickscope
