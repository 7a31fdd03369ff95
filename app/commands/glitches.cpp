#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/glitch_flags.h"
#include "app/load.h"
#include "engine/analysis/glitches/findings.h"
#include "engine/analysis/picture/findings.h"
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

/// Numbers them all anew.
void add_by_tick(std::vector<Finding>& all, const std::vector<Finding>& more) {
  all.insert(all.end(), more.begin(), more.end());
  std::ranges::stable_sort(all, {}, [](const Finding& finding) { return finding.ticks.first; });
  std::uint32_t id = 0;
  for (Finding& finding : all) finding.id = ++id;
}

void hint_at_clients(const Match& match) {
  std::string names;
  for (const MatchPeer* client : clients_of(match))
    names.append(names.empty() ? "" : ", ").append(client->name);
  if (!names.empty())
    print_warnings(
        {fmt::format("this is the server's log; to check what a client drew for stalls, smears and dither, "
                     "add --peer and one of {}",
                     names)});
}

class Glitches final : public Command {
 public:
  About about() const override {
    return {"glitches", "List physics glitches, or with --peer the stutter on a client's screen",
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
    const Match match = logs_.open(file_);
    const MatchPeer& peer = match.peer(logs_.peer());
    check_for_gaps(peer.recording);
    const Recording recording = load_frames(peer.recording, games());
    GlitchReport report = report_glitches(recording, thresholds);
    std::vector<Finding> found = findings_of(std::move(report.glitches), recording.shared_ids());
    if (peer.role == Role::client) {
      if (&peer != &match.main()) check_for_gaps(match.main().recording);
      ConsoleProgress progress("Comparing the picture with the server's");
      PictureReport picture = find_picture_faults(match, peer, thresholds, progress);
      add_by_tick(found, findings_of(std::move(picture.faults), match.main().recording.shared_ids(),
                                     TicksOf::client));
      report.unchecked.insert(report.unchecked.end(), picture.unchecked.begin(), picture.unchecked.end());
    }
    json_ ? print_as_json(found) : print_as_table(found);
    for (const std::string& gap : report.unchecked) print_warnings({"not fully checked for " + gap});
    if (!logs_.peer()) hint_at_clients(match);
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
