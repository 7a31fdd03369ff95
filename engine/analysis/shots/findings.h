// Shots as findings. The bodies are the shooter, and then the target if there is one.
#pragma once

#include "engine/analysis/finding.h"
#include "engine/analysis/shots/verdict.h"

namespace tickscope {

extern const FindingKind shot_kind;

namespace shot_remarks {
constexpr std::string_view other_part = "other part";
constexpr std::string_view clamped = "clamped";
constexpr std::string_view behind_cover = "behind cover";
constexpr std::string_view suspicious = "suspicious";
constexpr std::string_view frames_lost = "frames lost";
}  // namespace shot_remarks

std::vector<Finding> findings_of(std::vector<Verdict> verdicts);
/// Only for a finding of `shot_kind`.
const Verdict& verdict_of(const Finding& finding);

}  // namespace tickscope
