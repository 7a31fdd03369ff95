#include "engine/sim/minimize.h"

#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/glitch_flags.h"

namespace tickscope::commands {
namespace {

class Minimize final : public Command {
 public:
  About about() const override {
    return {"minimize", "Shrink a replay to what one glitch needs",
            "tickscope minimize run.tickrec --glitch 1 -o small.tickrec"};
  }

  void declare(Options& options) override {
    search_.declare(options, "The replay to write, .tickrec or .jsonl",
                    "Keep the smallest found in this time; 60 by default");
    options.json(json_);
  }

  Exit run() override {
    const GlitchInReplay sick = search_.open(games(), "shrunk");
    const Minimized left = [&] {
      ConsoleProgress progress("Shrinking");
      return tickscope::minimize(sick.replay, sick.glitch, sick.thresholds, games().factory(),
                                 search_.budget_seconds(), search_.out(), progress);
    }();
    if (left.out_of_time) print_warnings({"the time ran out; a larger --budget-seconds may remove more"});
    if (json_) {
      JsonWriter out;
      out.begin_object()
          .field("bodies", left.bodies)
          .field("joints", left.joints)
          .field("actions", left.actions);
      print_json(out.field("ticks", left.ticks).field("out_of_time", left.out_of_time).end_object());
    } else {
      print_line(
          fmt::format("Wrote {}, which still shows the {}.", search_.out(), name_of(sick.glitch.kind)));
      print_table({{"bodies", "joints", "actions", "ticks"},
                   {std::to_string(left.bodies), std::to_string(left.joints), std::to_string(left.actions),
                    std::to_string(raw(left.ticks))}});
    }
    return Exit::fine;
  }

 private:
  GlitchSearchFlags search_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> minimize() { return std::make_unique<Minimize>(); }

}  // namespace tickscope::commands
