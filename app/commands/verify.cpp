#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/load.h"
#include "engine/sim/replay.h"
#include "engine/store/match/open_match.h"

namespace tickscope::commands {
namespace {

struct Outcome {
  std::string file;
  std::optional<Verification> result;  ///< Empty if the file could not be used.
  std::string error;
  Warnings warnings;

  Exit status() const {
    if (!result || !result->gaps.empty()) return Exit::bad_input;
    return result->ok() ? Exit::fine : Exit::finding;
  }

  std::string message() const {
    if (!result) return error;
    if (result->ok()) return fmt::format("Every tick up to {} matches.", result->checked_to);
    if (!result->divergence) return result->stopped;
    return result->divergence->message + (result->stopped.empty() ? "" : " ") + result->stopped;
  }
};

void write_outcome(JsonWriter& out, const Outcome& outcome) {
  const std::optional<Divergence> found = outcome.result ? outcome.result->divergence : std::nullopt;
  out.begin_object().field("file", outcome.file).field("ok", outcome.status() == Exit::fine);
  if (found) {
    out.field("first_divergent_tick", found->tick).field("body", found->body).field("field", found->field);
    out.key("recorded").verbatim(found->recorded).key("simulated").verbatim(found->simulated);
  } else {
    for (const char* key : {"first_divergent_tick", "body", "field", "recorded", "simulated"})
      out.key(key).null();
  }
  out.field("checked_to", outcome.result ? std::optional(outcome.result->checked_to) : std::nullopt);
  out.field("message", outcome.message()).end_object();
}

class Verify final : public Command {
 public:
  About about() const override {
    return {"verify", "Simulate replays again and compare every tick", "tickscope verify replays/*.tickrec"};
  }

  void declare(Options& options) override {
    options.texts("FILE", files_, "Replays; several are checked at once, on all cores");
    logs_.declare(options);
    options.flag("--sync-test", sync_test_,
                 "Also roll back at every tick, to find state that the game does not save");
    options.json(json_);
  }

  Exit run() override {
    Exit status = Exit::fine;
    JsonWriter out(1);
    out.begin_array();
    for (const Outcome& outcome : check_all()) {
      status = std::max(status, outcome.status());
      print_warnings(outcome.warnings);
      if (outcome.status() == Exit::bad_input)
        print_error(outcome.result ? outcome.file + ": " + outcome.result->stopped : outcome.error);
      write_outcome(out, outcome);
      if (json_ || !outcome.result) continue;
      const char* word = outcome.result->ok()         ? "ok"
                         : outcome.result->divergence ? "DIVERGED"
                                                      : "NOT VERIFIED";
      print_line(fmt::format("{}: {}. {}", outcome.file, word, outcome.message()));
    }
    if (json_) print_json(out.end_array());
    return status;
  }

 private:
  Outcome check(const std::string& file, Progress& progress) const {
    Outcome outcome{file};
    try {
      const Match match = open_match(file, outcome.warnings, progress, logs_.run());
      const Recording& replay = match.peer(logs_.peer()).recording;
      outcome.result = (sync_test_ ? sync_test : tickscope::verify)(replay, games().factory(), progress);
    } catch (const std::exception& error) {
      outcome.error = error.what();
    }
    return outcome;
  }

  std::vector<Outcome> check_all() const {
    const std::size_t count = files_.size();
    std::vector<Outcome> outcomes(count);
    ConsoleProgress overall("Verifying");
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
      for (std::size_t i = next++; i < count; i = next++) {
        Progress own;
        overall.report(static_cast<double>(i), static_cast<double>(count));
        outcomes[i] = check(files_[i], count == 1 ? overall : own);
      }
    };
    std::vector<std::jthread> others;
    while (others.size() + 1 < std::min<std::size_t>(count, std::thread::hardware_concurrency()))
      others.emplace_back(work);
    work();
    others.clear();
    return outcomes;
  }

  std::vector<std::string> files_;
  LogFlags logs_;
  bool sync_test_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> verify() { return std::make_unique<Verify>(); }

}  // namespace tickscope::commands
