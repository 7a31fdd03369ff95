#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/glitch_flags.h"
#include "app/load.h"

namespace tickscope::commands {
namespace {

void print_as_json(const std::vector<Glitch>& all) {
  JsonWriter out(1);
  out.begin_array();
  for (const Glitch& glitch : all) {
    out.begin_object().field("id", glitch.id).field("kind", glitch.kind);
    out.field("tick", glitch.tick).field("end_tick", glitch.end_tick).key("bodies").begin_array();
    for (const BodyId id : glitch.bodies) out.value(id);
    out.end_array().field("size", glitch.size).field("point", glitch.point);
    out.field("message", glitch.message).end_object();
  }
  print_json(out.end_array());
}

std::string list_of(const std::vector<BodyId>& bodies) {
  constexpr std::size_t most_named = 4;
  std::string text;
  for (std::size_t i = 0; i < std::min(bodies.size(), most_named); ++i)
    text += fmt::format("{}{}", i > 0 ? ", " : "", bodies[i]);
  return bodies.size() > most_named ? fmt::format("{} and {} more", text, bodies.size() - most_named) : text;
}

void print_as_table(const std::vector<Glitch>& all) {
  if (all.empty()) {
    print_line("No glitches.");
    return;
  }
  std::vector<std::vector<std::string>> rows{{"id", "kind", "tick", "end", "bodies", "what happened"}};
  for (const Glitch& glitch : all) {
    rows.push_back({std::to_string(glitch.id), name_of(glitch.kind), std::to_string(raw(glitch.tick)),
                    std::to_string(raw(glitch.end_tick)), list_of(glitch.bodies), glitch.message});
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
    options.text("FILE", file_, "A recording");
    flags_.declare(options);
    options.flag("--fail", fail_, "Exit with 1 if there are any");
    options.json(json_);
  }

  Exit run() override {
    const GlitchThresholds thresholds = flags_.thresholds();
    const GlitchReport report = report_glitches(load_frames(file_, games()), thresholds);
    json_ ? print_as_json(report.glitches) : print_as_table(report.glitches);
    for (const std::string& gap : report.unchecked) print_warnings({"not fully checked for " + gap});
    return fail_ && !report.glitches.empty() ? Exit::finding : Exit::fine;
  }

 private:
  std::string file_;
  ThresholdFlags flags_;
  bool fail_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> glitches() { return std::make_unique<Glitches>(); }

}  // namespace tickscope::commands
