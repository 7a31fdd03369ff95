#include "engine/analysis/prediction/findings.h"

namespace tickscope {
namespace {

constexpr FindingKind::Cause correction_cause(CorrectionCause cause, std::string_view label,
                                              std::string_view meaning) {
  return {name_of(cause), label, meaning};
}

constexpr std::array correction_causes{
    correction_cause(CorrectionCause::not_restored, "Not restored",
                     "A correction left part of the client's state as it was."),
    correction_cause(CorrectionCause::wrong_ack, "Wrong ack",
                     "A correction held the server's state of another input."),
    correction_cause(CorrectionCause::rounding, "Rounding",
                     "A correction held the server's values, rounded."),
    correction_cause(CorrectionCause::replay, "Bad replay",
                     "The client's replay skipped or doubled an input, or got another result."),
    correction_cause(CorrectionCause::input_lost, "Input lost", "The server never applied an input."),
    correction_cause(CorrectionCause::input_repeated, "Input repeated",
                     "The server applied an input twice, or stepped with none."),
    correction_cause(CorrectionCause::input_order, "Input order",
                     "The server applied inputs in another order."),
    correction_cause(CorrectionCause::input_differs, "Input differs",
                     "The two sides had different inputs under one number."),
    correction_cause(CorrectionCause::step_length, "Step length",
                     "The two sides stepped an input for different times."),
    correction_cause(CorrectionCause::override, "Set by server",
                     "The server changed the player's state between two steps."),
    correction_cause(CorrectionCause::contact, "Contact",
                     "The player touched a body that the other side had elsewhere."),
    correction_cause(CorrectionCause::rules, "Other rules",
                     "The same state, input and step gave the two sides other results."),
    correction_cause(CorrectionCause::unexplained, "Unexplained",
                     "The logs do not show why the client was wrong."),
};

Cell value_cell(const FieldValue& value) {
  return std::visit([](const auto& held) -> Cell { return held; }, value);
}

Cell length_cell(std::optional<double> length) { return length ? Cell(*length) : Cell(); }

constexpr std::array<FindingKind::Column, 14> correction_columns{{
    {"id", [](const Finding& f) -> Cell { return std::int64_t{f.id}; }},
    {"peer", [](const Finding& f) -> Cell { return f.peer; }},
    {"body", [](const Finding& f) -> Cell { return f.written(raw(f.bodies[0])); }},
    {"seq", [](const Finding& f) -> Cell { return misprediction_of(f).seq; }},
    {"tick", [](const Finding& f) -> Cell { return raw(f.ticks.first); }},
    {"client_tick", [](const Finding& f) -> Cell { return raw(misprediction_of(f).client_tick); }},
    {"seen_in", [](const Finding& f) -> Cell { return Keyword{name_of(misprediction_of(f).move)}; }},
    {"field", [](const Finding& f) -> Cell { return misprediction_of(f).difference.field; }},
    {"predicted", [](const Finding& f) { return value_cell(misprediction_of(f).difference.client); }},
    {"actual", [](const Finding& f) { return value_cell(misprediction_of(f).difference.server); }},
    {"error", [](const Finding& f) { return length_cell(misprediction_of(f).error()); }},
    {"snap",
     [](const Finding& f) {
       const auto& snap = misprediction_of(f).snap;
       return snap ? Cell(snap->distance()) : Cell();
     }},
    {"cause", [](const Finding& f) -> Cell { return Keyword{f.cause}; }},
    {"explanation", [](const Finding& f) -> Cell { return f.sentence; }},
}};

}  // namespace

constexpr FindingKind correction_kind{"Correction", "Corrections", "Player", correction_causes,
                                      correction_columns};

std::vector<Finding> findings_of(std::vector<Misprediction> mispredictions, const IdTableRef& ids) {
  std::vector<Finding> findings;
  findings.reserve(mispredictions.size());
  for (Misprediction& found : mispredictions) {
    const auto each = std::make_shared<const Misprediction>(std::move(found));
    // No client can foresee these two, so they are the price of predicting, and not a mistake in the game.
    const bool unforeseen =
        each->cause() == CorrectionCause::override || each->cause() == CorrectionCause::contact;
    findings.push_back(
        {.kind = &correction_kind,
         .id = each->id,
         .ticks = {each->tick, each->snap ? std::max(each->tick, each->snap->tick) : each->tick},
         .peer = each->peer,
         .bodies = {each->body},
         .subject_name = each->one_of_several ? each->body_name : each->peer,
         .severity = unforeseen ? Severity::unfair : Severity::fault,
         .cause = name_of(each->cause()),
         .size = {each->distance().value_or(0), 0},
         .sentence = each->explanation,
         .evidence = each,
         .ids = ids});
  }
  return findings;
}

const Misprediction& misprediction_of(const Finding& finding) {
  return *static_cast<const Misprediction*>(finding.evidence.get());
}

}  // namespace tickscope
