#include "engine/sim/cure/cure.h"

#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/glitch_flags.h"

namespace tickscope::commands {
namespace {

void print_as_json(const CureReport& report) {
  JsonWriter out(1);
  out.begin_array();
  for (const Treatment& each : report.treatments) {
    const auto text = [&](const char* key, const std::string& value) {
      value.empty() ? out.key(key).null() : out.field(key, value);
    };
    const auto of_cure = [&](const char* key, double value) {
      each.cured ? out.field(key, value) : out.key(key).null();
    };
    out.begin_object()
        .field("remedy", each.remedy)
        .field("cured", each.cured)
        .field("best", &each == report.best());
    text("changed", each.edit.subject);
    text("from", each.edit.from);
    text("to", each.edit.to);
    text("box2d", each.edit.box2d);
    of_cure("step_us", each.step_seconds * 1e6);
    of_cure("cost", each.step_seconds / report.step_seconds);
    text("reason", each.failure);
    of_cure("glitches_left", static_cast<double>(each.glitches_left));
    out.field("may_be_luck", each.cured && report.may_be_luck())
        .field("out_of_time", !each.finished)
        .end_object();
  }
  print_json(out.end_array());
}

void print_as_text(const CureReport& report) {
  for (const Treatment& each : report.treatments) {
    print_line(fmt::format("{}: {}", each.label, report.outcome_of(each)));
    if (!each.change().empty())
      print_line(fmt::format("  {}  {}", each.cured ? "change" : "tried ", each.change()));
    if (each.cured) print_line("  Box2D   " + each.edit.box2d);
    print_line(each.cured ? "  cost    " + report.cost_of(each) : "  but     " + each.failure);
  }
  if (!report.treatments.empty()) print_line("");
  print_line(report.summary());
}

class Cure final : public Command {
 public:
  About about() const override {
    return {"cure", "Try the remedies for one glitch, and prove which ones work",
            "tickscope cure run.tickrec --glitch 1 -o cured.tickrec"};
  }

  void declare(Options& options) override {
    search_.declare(options, "The best cured replay to write, .tickrec or .jsonl",
                    "Stop trying after this long; 60 by default");
    options.json(json_);
  }

  Exit run() override {
    const GlitchInReplay sick = search_.open(games(), "cured");
    PlannedFile output(search_.out());
    const CureReport report = [&] {
      ConsoleProgress progress("Trying remedies");
      CureReport found = find_cures(sick.replay, sick.glitch, sick.thresholds, games().factory(),
                                    search_.budget_seconds(), progress);
      if (found.best() != nullptr) output.write(*found.best()->plan, games().factory(), progress);
      return found;
    }();
    json_ ? print_as_json(report) : print_as_text(report);
    if (report.out_of_time) print_warnings({"the time ran out; a larger --budget-seconds tries more"});
    if (report.best() == nullptr) {
      print_warnings({fmt::format("no cure was found, so {} was not written", search_.out())});
      return Exit::finding;
    }
    if (!json_) print_line(fmt::format("Wrote {}, with the first of them.", search_.out()));
    return Exit::fine;
  }

 private:
  GlitchSearchFlags search_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> cure() { return std::make_unique<Cure>(); }

}  // namespace tickscope::commands
