// tickscope tune: judges a recording's shots under many rewind policies.
#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/load.h"
#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/tuning.h"
#include "engine/format/json/fields.h"

namespace tickscope {
namespace {

void print_as_json(const Tuning& tuning) {
  JsonWriter json(1);
  json.begin_array();
  for (const auto& [policy, agreement, behind_cover] : tuning.trials) {
    json.begin_object().key("policy").begin_object();
    json.field("time", policy.time).field("max_rewind_ms", policy.max_rewind_ms);
    json.field("history_ms", policy.history_ms).field("tolerance_ms", policy.tolerance_ms);
    json.field("offset_ms", policy.offset_ms);
    if (!policy.parts.empty()) write(json.key("parts"), policy.parts);
    json.end_object().field("agreement", agreement).field("behind_cover", behind_cover).end_object();
  }
  print_json(json.end_array());
}

void print_highlights(const Tuning& tuning) {
  std::vector<std::vector<std::string>> rows{
      {"time", "max rewind ms", "offset ms", "agreement", "behind cover", ""}};
  const auto add = [&](const Trial& trial, const char* remark) {
    rows.push_back({name_of(trial.policy.time), fmt::format("{:g}", trial.policy.max_rewind_ms),
                    fmt::format("{:g}", trial.policy.offset_ms), percent_text(trial.agreement),
                    percent_text(trial.behind_cover), remark});
  };
  for (const Trial& trial : highlights_of(tuning)) add(trial, rows.size() == 1 ? "best" : "");
  add(tuning.current, "as the game decided");
  print_line(fmt::format("The best of each time source, out of {} policies:", tuning.trials.size()));
  print_table(rows);
}

/// The trade that the maximum rewind makes, with the best trial's time source and offset.
void print_plot(const Tuning& tuning) {
  const Policy& best = tuning.trials.front().policy;
  std::vector<Trial> curve;
  std::ranges::copy_if(tuning.trials, std::back_inserter(curve), [&](const Trial& trial) {
    return trial.policy.time == best.time && trial.policy.offset_ms == best.offset_ms;
  });
  std::ranges::sort(curve, {}, [](const Trial& trial) { return trial.policy.max_rewind_ms; });
  const double most_covered = std::ranges::max(curve, {}, &Trial::behind_cover).behind_cover;
  const auto bar = [](double share, double full, int width) {
    const int filled = full > 0 ? static_cast<int>(std::lround(share / full * width)) : 0;
    return "|" + std::string(filled, '#') + std::string(width - filled, ' ') + "|";
  };
  std::vector<std::vector<std::string>> rows{{"max rewind ms", "agreement", "", "behind cover", ""}};
  for (const Trial& trial : curve) {
    rows.push_back({fmt::format("{:g}", trial.policy.max_rewind_ms), percent_text(trial.agreement),
                    bar(trial.agreement, 1, 25), percent_text(trial.behind_cover),
                    bar(trial.behind_cover, most_covered, 10)});
  }
  print_line(
      fmt::format("With the time source {} and an offset of {:g} ms:", name_of(best.time), best.offset_ms));
  print_table(rows);
}

class TuneCommand : public Command {
 public:
  About about() const override {
    return {"tune", "Judge all shots under many rewind policies, best first", "tickscope tune match.tickrec"};
  }

  void declare(Options& options) override {
    options.text("FILE", file_, LogFlags::path_help);
    logs_.declare(options);
    options.json(json_);
  }

  Exit run() override {
    const Match match = logs_.match(file_, games());
    const MatchPeer& judge = judge_of(match, logs_.peer());
    const std::vector<Shot> shots = logs_.shots(match);
    const Tuning tuning = [&] {
      ConsoleProgress progress("Tuning " + file_);
      return tune(judge.recording, shots, progress);
    }();
    if (json_) {
      if (tuning.trials.empty()) print_warnings({file_ + ": " + tuning.advice});
      print_as_json(tuning);
    } else if (tuning.trials.empty()) {
      print_line(tuning.advice);
    } else {
      print_highlights(tuning);
      print_line("");
      print_plot(tuning);
      print_line("");
      print_line(tuning.advice);
      print_line(what_if_caveat);
    }
    return Exit::fine;
  }

 private:
  std::string file_;
  LogFlags logs_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> commands::tune() { return std::make_unique<TuneCommand>(); }

}  // namespace tickscope
