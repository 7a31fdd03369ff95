#include "engine/sim/minimize.h"

#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/glitch_flags.h"
#include "app/load.h"
#include "engine/platform/file.h"
#include "engine/sim/checker.h"

namespace tickscope::commands {
namespace {

class Minimize final : public Command {
 public:
  About about() const override {
    return {"minimize", "Shrink a replay to what one glitch needs",
            "tickscope minimize run.tickrec --glitch 1 -o small.tickrec"};
  }

  void declare(Options& options) override {
    options.text("FILE", file_, "A replay");
    logs_.declare(options);
    options.integer("--glitch", id_, 1, INT32_MAX, "The glitch's id, as `glitches` lists it");
    options.text("-o,--output", out_, "The replay to write, .tickrec or .jsonl");
    options.number("--budget-seconds", budget_, 0, 1e6,
                   "Keep the smallest found in this time; 60 by default");
    flags_.declare(options);
    options.json(json_);
  }

  Exit run() override {
    const GlitchThresholds thresholds = flags_.thresholds();
    encoding_for(out_);
    if (same_file(file_, out_))
      throw InputError(out_ + ": the output is the replay itself, most of which would be lost");
    const Recording replay = logs_.frames(file_, games());
    if (const std::optional<Peer>& peer = replay.header().peer; peer && peer->role == Role::client)
      throw InputError(
          fmt::format("{}: it is what {} drew, and only a replay can be shrunk. A stall, a smear or a dither "
                      "comes from the netcode; to keep just its seconds, use `convert` with --from and --to",
                      replay.name(), peer->name));
    scene_of(replay, "shrunk");
    const Glitch glitch = glitch_by_id(replay, thresholds, id_);
    const Minimized left = [&] {
      ConsoleProgress progress("Shrinking");
      return tickscope::minimize(replay, glitch, thresholds, games().factory(), budget_.value_or(60), out_,
                                 progress);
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
      print_line(fmt::format("Wrote {}, which still shows the {}.", out_, name_of(glitch.kind)));
      print_table({{"bodies", "joints", "actions", "ticks"},
                   {std::to_string(left.bodies), std::to_string(left.joints), std::to_string(left.actions),
                    std::to_string(raw(left.ticks))}});
    }
    return Exit::fine;
  }

 private:
  std::string file_;
  LogFlags logs_;
  std::int64_t id_ = 0;
  std::string out_;
  std::optional<double> budget_;
  ThresholdFlags flags_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> minimize() { return std::make_unique<Minimize>(); }

}  // namespace tickscope::commands
