#include "engine/analysis/desync/findings.h"

namespace tickscope {
namespace {

constexpr std::array desync_causes{
    FindingKind::Cause{name_of(DesyncCause::initial_state), "Different start",
                       "The peers' first frames differ."},
    FindingKind::Cause{name_of(DesyncCause::inputs), "Different inputs",
                       "The peers applied different final inputs."},
    FindingKind::Cause{name_of(DesyncCause::not_restored), "Not restored",
                       "A rollback left something behind."},
    FindingKind::Cause{name_of(DesyncCause::hidden), "Hidden state",
                       "Only the hashes differ, in state that is not logged."},
    FindingKind::Cause{name_of(DesyncCause::order), "Body order", "Bodies hold each other's values."},
    FindingKind::Cause{name_of(DesyncCause::precision), "Precision",
                       "The numbers differ only in their last digits."},
    FindingKind::Cause{name_of(DesyncCause::rules), "Other rules",
                       "The same state and inputs gave another result."},
    FindingKind::Cause{name_of(DesyncCause::unexplained), "Unexplained", "A gap in a log hides the cause."},
};

/// Null if only the hashes differ.
const PeerDifference* first_difference_of(const Finding& finding) {
  const std::vector<PeerDifference>& all = desync_report_of(finding).desync->differences;
  return all.empty() ? nullptr : all.data();
}

constexpr std::array desync_columns{
    FindingKind::Column{"tick", [](const Finding& f) -> Cell { return raw(f.ticks.first); }},
    FindingKind::Column{"body",
                        [](const Finding& f) -> Cell {
                          const PeerDifference* first = first_difference_of(f);
                          return first != nullptr && first->body ? Cell(*first->body) : Cell();
                        }},
    FindingKind::Column{"field",
                        [](const Finding& f) -> Cell {
                          const PeerDifference* first = first_difference_of(f);
                          return first != nullptr ? Cell(std::string_view(first->field)) : Cell();
                        }},
    FindingKind::Column{"cause", [](const Finding& f) -> Cell { return Keyword{f.cause}; }},
    FindingKind::Column{"explanation", [](const Finding& f) -> Cell { return f.sentence; }},
};

}  // namespace

constexpr FindingKind desync_kind{"Desync", "Desync", "Body", desync_causes, desync_columns};

std::vector<Finding> findings_of(const std::shared_ptr<const DesyncReport>& report, const IdTableRef& ids) {
  if (!report->desync) return {};
  const Desync& desync = *report->desync;
  Finding finding{.kind = &desync_kind,
                  .id = 1,
                  .ticks = {desync.tick, desync.tick},
                  .cause = name_of(desync.cause),
                  .size = {static_cast<double>(desync.differences.size()), 0},
                  .sentence = desync.explanation,
                  .warnings = report->remarks,
                  .evidence = report,
                  .ids = ids};
  if (const auto suspect = desync.suspect()) finding.peer = report->peers[*suspect].name;
  std::set<std::uint32_t> listed;
  for (const PeerDifference& difference : desync.differences) {
    const auto number = difference.body ? ids->find(*difference.body) : std::nullopt;
    if (!number || !listed.insert(*number).second) continue;
    if (finding.bodies.empty()) finding.subject_name = difference.body_label;
    finding.bodies.push_back(BodyId{*number});
  }
  return {std::move(finding)};
}

const DesyncReport& desync_report_of(const Finding& finding) {
  return *static_cast<const DesyncReport*>(finding.evidence.get());
}

}  // namespace tickscope
