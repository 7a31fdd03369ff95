// tickscope report: writes one HTML page about a recording or a match.
#include "engine/report/report.h"

#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/load.h"
#include "engine/analysis/shots/join.h"
#include "engine/platform/file.h"
#include "engine/platform/output_file.h"
#include "ui/render/picture.h"

namespace tickscope {
namespace {

class ReportCommand : public Command {
 public:
  About about() const override {
    return {"report", "Write one HTML page with a match's shots, corrections, desync and stutter",
            "tickscope report match.tickrec -o report.html"};
  }

  void declare(Options& options) override {
    options.text("FILE", file_, LogFlags::path_help);
    logs_.declare(options);
    options.text("-o,--output", output_, "The page to write, ending in .html");
    options.integer("--worst", worst_, 0, 1000,
                    fmt::format("How many shots, and how many corrections, get a picture (default {})",
                                usual_worst_shots));
    policy_.declare(options);
  }

  Exit run() override {
    if (const std::string extension = extension_of(output_); extension != ".html" && extension != ".htm")
      throw InputError(output_ + ": a report is an HTML page, so its name must end in .html");
    if (same_file(file_, output_))
      throw InputError(output_ + ": the report would replace the recording that it is about");
    const Match match = logs_.match(file_, games());
    const MatchPeer& judge = judge_of(match, logs_.peer());
    const Recording& recording = judge.recording;
    std::vector<Shot> shots = logs_.shots(match);
    const MarkEdits beside = load_marks_beside(match, judge);
    const std::optional<Policy> policy = policy_.over(recording.header().policy);
    OutputFile output(output_);
    {
      ConsoleProgress progress("Writing " + output_);
      Notes notes = Notes::of(recording, &progress);
      notes.shots = std::move(shots);
      beside.apply_to(notes.marks);
      const auto paint = [&](const Shot& shot, const std::shared_ptr<const Theory>& theory) {
        return ui::shot_picture(recording, shot, notes.shots, policy, {960, 540}, theory);
      };
      output.file()->append(report_html(recording, notes, policy, paint, progress,
                                        worst_.value_or(usual_worst_shots), &match, logs_.peer()));
    }
    output.commit();
    print_line("Wrote " + output_);
    return Exit::fine;
  }

 private:
  std::string file_;
  LogFlags logs_;
  std::string output_;
  std::optional<std::int64_t> worst_;
  PolicyFlags policy_;
};

}  // namespace

std::unique_ptr<Command> commands::report() { return std::make_unique<ReportCommand>(); }

}  // namespace tickscope
