// Puts a misprediction into plain sentences, with the sizes and what to look at.
#pragma once

#include "engine/analysis/prediction/misprediction.h"
#include "engine/store/match/match.h"

namespace tickscope::prediction {

/// `link` is the client's.
std::string explain(const Misprediction& misprediction, const Header& header, const PeerLink& link);

/// A number to seven digits, or any other value as JSON. Long text is cut short.
std::string value_text(const FieldValue& value);

}  // namespace tickscope::prediction
