// Puts a verdict into plain sentences, with the sizes.
#pragma once

#include "engine/analysis/shot/causes.h"

namespace tickscope {

/// `verdict` is complete but for its text. Only a dispute has a finding.
std::string explain(const Sides& sides, const Verdict& verdict, const std::optional<Finding>& finding);

/// Such as "the head of blue", "blue" or "nothing".
std::string call_text(const Sides& sides, const Call& call);
/// The sentences that give the cause of a dispute over `target`.
std::string cause_text(const Sides& sides, const Finding& finding, Outcome outcome, BodyId target);
/// By how much the ray misses the body, or that part of it: 0 for a hit, empty if there is nothing to hit.
std::optional<double> gap_to(const Ray& ray, const Moment& world, BodyId id, std::string_view part = {});

}  // namespace tickscope
