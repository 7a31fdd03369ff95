#include "engine/analysis/shots/findings.h"

namespace tickscope {
namespace {

using Column = FindingKind::Column;

constexpr std::array shot_causes{
    FindingKind::Cause{name_of(Cause::never_arrived), "Never arrived", "The server has no such shot."},
    FindingKind::Cause{name_of(Cause::refused), "Refused", "The server refused the shot."},
    FindingKind::Cause{name_of(Cause::stepped_over), "Stepped over",
                       "The server's projectile went through the target between two steps."},
    FindingKind::Cause{name_of(Cause::server_query), "Bad hit test",
                       "The server's query did not report what its own poses give."},
    FindingKind::Cause{name_of(Cause::clamped), "Rewind limit", "The maximum rewind cut the request short."},
    FindingKind::Cause{name_of(Cause::history_gap), "Short history", "The history was too short."},
    FindingKind::Cause{name_of(Cause::rewind_time), "Wrong time",
                       "The server rewound to another moment than the shooter saw."},
    FindingKind::Cause{name_of(Cause::lifecycle), "Across a spawn",
                       "The server took a pose from across a spawn, death or teleport."},
    FindingKind::Cause{name_of(Cause::not_rewound), "Not rewound",
                       "The server tested a pose that the body did not have then."},
    FindingKind::Cause{name_of(Cause::shape), "Other hitbox", "The two sides used different hitboxes."},
    FindingKind::Cause{name_of(Cause::client_path), "Drawn off path",
                       "The client drew a body where the server never had it then."},
    FindingKind::Cause{name_of(Cause::ray), "Other aim",
                       "The two sides used different origins, directions, ranges or speeds."},
    FindingKind::Cause{name_of(Cause::unexplained), "Unexplained", "No cause was found."},
};

Cell cell(const std::string& text) { return text.empty() ? Cell() : std::string_view(text); }
Cell cell(std::optional<double> number) { return number ? Cell(*number) : Cell(); }
Cell cell_if(bool known, double number) { return known ? Cell(number) : Cell(); }
Cell cell(const Finding& f, std::optional<BodyId> id) { return id ? Cell(f.written(raw(*id))) : Cell(); }

constexpr std::array shot_columns{
    Column{"id", [](const Finding& f) -> Cell { return f.written(f.id); }},
    Column{"tick", [](const Finding& f) -> Cell { return raw(f.ticks.first); }},
    Column{"shooter", [](const Finding& f) -> Cell { return cell(f, verdict_of(f).shooter); }},
    Column{"shooter_name", [](const Finding& f) -> Cell { return cell(verdict_of(f).shooter_name); }},
    Column{"rtt_ms",
           [](const Finding& f) -> Cell { return cell_if(verdict_of(f).rtt_known, verdict_of(f).rtt_ms); }},
    Column{"requested_ms",
           [](const Finding& f) -> Cell {
             return cell_if(verdict_of(f).tested, verdict_of(f).rewind.requested_ms);
           }},
    Column{"used_ms",
           [](const Finding& f) -> Cell {
             return cell_if(verdict_of(f).tested,
                            verdict_of(f).logged_ms.value_or(verdict_of(f).rewind.used_ms));
           }},
    Column{"clamped", [](const Finding& f) -> Cell { return verdict_of(f).rewind.clamped(); }},
    Column{"time_error_ms",
           [](const Finding& f) -> Cell {
             const Verdict& verdict = verdict_of(f);
             return verdict.logged_ms && verdict.view_ms ? *verdict.logged_ms - *verdict.view_ms
                                                         : cell(verdict.time_error_ms);
           }},
    Column{"hit", [](const Finding& f) -> Cell { return cell(f, verdict_of(f).hit); }},
    Column{"hit_name", [](const Finding& f) -> Cell { return cell(verdict_of(f).hit_name); }},
    Column{"part", [](const Finding& f) -> Cell { return cell(verdict_of(f).part); }},
    Column{"distance", [](const Finding& f) -> Cell { return cell(verdict_of(f).distance); }},
    Column{"behind_cover", [](const Finding& f) -> Cell { return verdict_of(f).behind_cover; }},
    Column{"outcome", [](const Finding& f) -> Cell { return Keyword{f.outcome}; }},
    Column{"cause", [](const Finding& f) -> Cell { return Keyword{name_of(verdict_of(f).cause)}; }},
    Column{"lost", [](const Finding& f) -> Cell { return verdict_of(f).lost; }},
    Column{"explanation", [](const Finding& f) -> Cell { return cell(verdict_of(f).explanation); }},
    Column{"suspicions", [](const Finding& f) -> Cell { return f.warnings; }},
    Column{"peer", [](const Finding& f) -> Cell { return cell(verdict_of(f).peer); }},
    Column{"key",
           [](const Finding& f) -> Cell {
             const auto& key = verdict_of(f).attack.key;
             return key ? Cell(*key) : Cell();
           }},
    Column{"pellet",
           [](const Finding& f) -> Cell {
             const auto pellet = verdict_of(f).attack.pellet;
             return pellet ? Cell(std::int64_t{*pellet}) : Cell();
           }},
    Column{"weapon", [](const Finding& f) -> Cell { return cell(verdict_of(f).attack.weapon); }},
    Column{"hits", [](const Finding& f) -> Cell { return std::span(verdict_of(f).hits); }},
    Column{"view_ms", [](const Finding& f) -> Cell { return cell(verdict_of(f).view_ms); }},
    Column{"inferred", [](const Finding& f) -> Cell { return std::span(verdict_of(f).inferred); }},
    Column{
        "tested_ms",
        [](const Finding& f) -> Cell { return cell_if(verdict_of(f).tested, verdict_of(f).rewind.used_ms); }},
};

Finding finding_of(const std::shared_ptr<const Verdict>& verdict) {
  Finding finding{.kind = &shot_kind,
                  .id = raw(verdict->id),
                  .ticks = {verdict->tick, verdict->tick},
                  .peer = verdict->peer,
                  .bodies = {verdict->shooter},
                  .subject_name = verdict->shooter_name,
                  .severity = verdict->disputed()            ? Severity::fault
                              : verdict->behind_cover        ? Severity::unfair
                              : !verdict->suspicions.empty() ? Severity::suspicious
                                                             : Severity::fine,
                  .outcome = name_of(verdict->outcome),
                  .cause = verdict->disputed() ? name_of(verdict->cause) : "",
                  .size = {verdict->displacement.value_or(0), verdict->now_ms - verdict->rewind.used_ms},
                  .sentence = verdict->explanation,
                  .warnings = verdict->suspicions,
                  .evidence = verdict,
                  .ids = verdict->ids};
  if (verdict->target) finding.bodies.push_back(*verdict->target);
  if (!verdict->claimed_part.empty()) finding.remarks.push_back(shot_remarks::other_part);
  if (verdict->rewind.clamped()) finding.remarks.push_back(shot_remarks::clamped);
  if (verdict->behind_cover) finding.remarks.push_back(shot_remarks::behind_cover);
  if (!verdict->suspicions.empty()) finding.remarks.push_back(shot_remarks::suspicious);
  if (verdict->lost) finding.remarks.push_back(shot_remarks::frames_lost);
  return finding;
}

}  // namespace

constexpr FindingKind shot_kind{"Shot", "Shots", "Shooter", shot_causes, shot_columns};

std::vector<Finding> findings_of(std::vector<Verdict> verdicts) {
  std::vector<Finding> findings;
  findings.reserve(verdicts.size());
  for (Verdict& verdict : verdicts)
    findings.push_back(finding_of(std::make_shared<const Verdict>(std::move(verdict))));
  return findings;
}

const Verdict& verdict_of(const Finding& finding) {
  return *static_cast<const Verdict*>(finding.evidence.get());
}

}  // namespace tickscope
