// The small pieces from which the sentences about desyncs are made.
#pragma once

#include "engine/analysis/desync/desync.h"

namespace tickscope::desync_words {

/// Such as "a, b and c". A long list ends with a count.
std::string list(const std::vector<std::string>& items);
std::string peers(const DesyncReport& report, std::span<const std::size_t> indexes);
/// Such as "1 tick" or "3 ticks".
std::string count(std::int64_t number, std::string_view noun);
/// Cut short if it is long.
std::string brief(std::string_view text);
/// Such as "the x of ball", or "the world's seed".
std::string subject(const StateName& name);
/// As a log has it, but in words for what is missing.
std::string value(const StateName& name, const FieldValue& value);
/// Such as "player 2".
std::string player(const std::string& name);
/// Such as "3 on a and b, but 4 on c". It takes a text for each peer, and leaves out those with none.
std::string by_peer(const DesyncReport& report, const std::vector<std::optional<std::string>>& texts);

}  // namespace tickscope::desync_words
