// Puts a verdict into plain sentences, with the sizes.
#pragma once

#include "engine/analysis/shots/causes.h"
#include "engine/analysis/shots/verdict.h"

namespace tickscope {

/// `verdict` is complete but for its text. `cause` is the sentences on the cause of a dispute.
std::string explain(const Sides& sides, const Verdict& verdict, const std::string& cause);
/// The sentence that opens the explanation of a dispute.
std::string disagreement_text(const Sides& sides);

/// Such as "the head of blue", "blue" or "nothing".
std::string call_text(const Sides& sides, const Call& call);
/// Such as "blue and green", or "nothing".
std::string calls_text(const Sides& sides, const Calls& calls);
/// "shot", "swing", "blast" or "projectile".
const char* attack_noun(const Sides& sides);

}  // namespace tickscope
