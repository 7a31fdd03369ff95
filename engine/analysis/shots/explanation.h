// Puts a verdict into plain sentences, with the sizes.
#pragma once

#include "engine/analysis/shots/causes.h"

namespace tickscope {

/// `verdict` is complete but for its text. Only a dispute has a diagnosis.
std::string explain(const Sides& sides, const Verdict& verdict, const std::optional<Diagnosis>& diagnosis);

/// Such as "the head of blue", "blue" or "nothing".
std::string call_text(const Sides& sides, const Call& call);
/// The sentences that give the cause of a dispute over `target`.
std::string cause_text(const Sides& sides, const Diagnosis& diagnosis, Outcome outcome, BodyId target);
/// By how much the ray misses the body, or that part of it: 0 for a hit, empty if there is nothing to hit.
std::optional<double> gap_to(const Ray& ray, const Moment& world, BodyId id, std::string_view part = {});

}  // namespace tickscope
