#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/glitch_flags.h"
#include "app/load.h"
#include "engine/analysis/glitches/findings.h"
#include "engine/report/rows.h"

namespace tickscope::commands {
namespace {

void print_as_json(const std::vector<Finding>& all) {
  JsonWriter out(1);
  out.begin_array();
  for (const Finding& glitch : all) write_json_row(out, glitch);
  print_json(out.end_array());
}

std::string list_of(const Finding& glitch) {
  const std::vector<BodyId>& bodies = glitch.bodies;
  constexpr std::size_t most_named = 4;
  std::string text;
  for (std::size_t i = 0; i < std::min(bodies.size(), most_named); ++i)
    text += fmt::format("{}{}", i > 0 ? ", " : "", glitch.written(raw(bodies[i])).text);
  return bodies.size() > most_named ? fmt::format("{} and {} more", text, bodies.size() - most_named) : text;
}

void print_as_table(const std::vector<Finding>& all) {
  if (all.empty()) {
    print_line("No glitches.");
    return;
  }
  std::vector<std::vector<std::string>> rows{{"id", "kind", "tick", "end", "bodies", "what happened"}};
  for (const Finding& glitch : all) {
    rows.push_back({std::to_string(glitch.id), std::string(glitch.cause),
                    std::to_string(raw(glitch.ticks.first)), std::to_string(raw(glitch.ticks.last)),
                    list_of(glitch), std::string(glitch.sentence)});
  }
  print_table(rows);
}

class Glitches final : public Command {
 public:
  About about() const override {
    return {"glitches", "List tunnelling, jitter, stretched joints and other physics glitches",
            "tickscope glitches run.tickrec --threshold penetration_depth=0.02 --fail"};
  }

  void declare(Options& options) override {
    options.text("FILE", file_, LogFlags::path_help);
    logs_.declare(options);
    flags_.declare(options);
    options.flag("--fail", fail_, "Exit with 1 if there are any");
    options.json(json_);
  }

  Exit run() override {
    const GlitchThresholds thresholds = flags_.thresholds();
    const Recording recording = logs_.frames(file_, games());
    GlitchReport report = report_glitches(recording, thresholds);
    const std::vector<Finding> found = findings_of(std::move(report.glitches), recording.shared_ids());
    json_ ? print_as_json(found) : print_as_table(found);
    for (const std::string& gap : report.unchecked) print_warnings({"not fully checked for " + gap});
    return fail_ && has_fault(found) ? Exit::finding : Exit::fine;
  }

 private:
  std::string file_;
  LogFlags logs_;
  ThresholdFlags flags_;
  bool fail_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> glitches() { return std::make_unique<Glitches>(); }

}  // namespace tickscope::commands
