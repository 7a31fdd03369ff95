// tickscope shots: lists and explains the shots of recordings.
#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/load.h"
#include "engine/analysis/shots/findings.h"
#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/tuning.h"
#include "engine/report/rows.h"
#include "engine/report/verdict_text.h"

namespace tickscope {
namespace {

using Rows = std::vector<std::vector<std::string>>;

struct Judged {
  std::string file;
  ShotSummary summary;  ///< Of every shot, whatever the filters.
  std::vector<Finding> listed;
  bool anew = false;
};

template <NamedEnum Enum>
std::optional<Enum> choice(const char* flag, const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  if (const auto value = from_name<Enum>(*text)) return value;
  throw InputError(fmt::format("{}: \"{}\" is not one of {}", flag, *text, all_names<Enum>()));
}

std::string tenths(std::optional<double> ms) {
  return ms ? fmt::format("{:.1f}", std::round(*ms * 10) / 10 + 0.0) : "-";
}

void print_section(const Rows& rows) {
  if (rows.size() < 2) return;
  print_line("");
  print_table(rows);
}

void print_shots(const std::vector<Finding>& shots, bool explain_all) {
  Rows rows{{"shot", "tick", "shooter", "rewind ms", "error ms", "server hit", "outcome", "cause", "notes"}};
  for (const Finding& shot : shots) {
    const Verdict& verdict = verdict_of(shot);
    std::string notes;
    for (const std::string_view remark : shot.remarks) {
      if (remark != shot_remarks::other_part) notes.append(notes.empty() ? "" : ", ").append(remark);
    }
    rows.push_back(
        {shot.id_text(), fmt::format("{}", verdict.tick), verdict.shooter_name,
         verdict.tested ? tenths(verdict.now_ms - verdict.rewind.used_ms) : "-",
         tenths(verdict.time_error_ms),
         verdict.hit ? verdict.hit_name + (verdict.part.empty() ? "" : " (" + verdict.part + ")") : "-",
         verdict.claimed_part.empty() ? name_of(verdict.outcome) : verdict.result_text(),
         verdict.disputed() ? name_of(verdict.cause) : "-", notes});
  }
  print_table(rows);
  bool first = true;
  for (const Finding& shot : shots) {
    if (!explain_all && shot.severity == Severity::fine && !verdict_of(shot).lost) continue;
    if (std::exchange(first, false)) print_line("");
    print_line(fmt::format("Shot {}: {}", shot.id_text(), shot.sentence));
    for (const std::string& suspicion : shot.warnings) print_line("  Suspicious: " + suspicion);
  }
}

Rows bin_rows(const char* title, const std::vector<ShotSummary::Bin>& bins, std::size_t shots) {
  constexpr std::size_t widest = 40;
  if (bins.size() < 2) return {};
  Rows rows{{title, "shots", "agreement", ""}};
  for (const auto& [from_ms, to_ms, tally] : bins) {
    rows.push_back({fmt::format("{:g} to {:g}", from_ms, to_ms), std::to_string(tally.shots),
                    percent_text(tally.agreement()),
                    std::string((tally.shots * widest + shots - 1) / shots, '#')});
  }
  return rows;
}

void print_verdict(const MatchVerdict& verdict) {
  for (const std::string& line : verdict_lines(verdict)) print_line(line);
}

void print_summary(const ShotSummary& summary) {
  const Tally& total = summary.total;
  print_line("");
  print_line(fmt::format("{} {} in all: {} agreed, {}, {} gifted, {} unknown; {} behind cover.{}",
                         total.shots, total.shots == 1 ? "shot" : "shots", total.agreed, total.denied_text(),
                         total.gifted, total.shots - total.known(), total.behind_cover,
                         total.known() > 0 ? " Agreement " + percent_text(total.agreement()) + "." : ""));
  if (total.shots == 1) return;
  Rows players{{"shooter", "round trip ms", "shots", "agreement", "denied", "gifted", "behind cover"}};
  for (const auto& [id, name, rtt_ms, tally] : summary.players) {
    players.push_back({name, summary.latencies.empty() ? "-" : fmt::format("{:.0f}", rtt_ms),
                       std::to_string(tally.shots), percent_text(tally.agreement()),
                       std::to_string(tally.denied), std::to_string(tally.gifted),
                       std::to_string(tally.behind_cover)});
  }
  print_section(players);
  Rows causes{{"cause", "disputes"}};
  for (const auto& [cause, count] : summary.causes) causes.push_back({name_of(cause), std::to_string(count)});
  print_section(causes);
  print_section(bin_rows("time error ms", summary.time_errors, total.shots));
  print_section(bin_rows("round trip ms", summary.latencies, total.shots));
  print_line("");
  print_verdict(summary.verdict);
}

class ShotsCommand : public Command {
 public:
  About about() const override {
    return {"shots", "List and explain shots; policy flags judge them anew",
            "tickscope shots match.tickrec --outcome denied"};
  }

  void declare(Options& options) override {
    options.texts("FILE", files_, "Recordings or matches");
    logs_.declare(options);
    policy_.declare(options);
    options.text("--shooter", shooter_, "List only this shooter's shots: a body's id or name");
    options.text("--outcome", outcome_, "List only this outcome: " + all_names<Outcome>());
    options.text("--cause", cause_, "List only this cause: " + all_names<Cause>());
    options.number("--min-agreement", min_agreement_, 0, 1,
                   "Exit with 1 if a file's agreement is below this share");
    options.flag("--verdict", verdict_, "Give only the verdict on each match, and no list of shots");
    options.flag("--csv", csv_, "Print CSV and nothing else");
    options.json(json_);
  }

  Exit run() override {
    if (csv_ && json_) throw InputError("--csv and --json both write to standard output; give only one");
    if (csv_ && verdict_) throw InputError("a verdict is no table; give --verdict alone or with --json");
    const auto outcome = choice<Outcome>("--outcome", outcome_);
    const auto cause = choice<Cause>("--cause", cause_);
    std::vector<Judged> files;
    for (const std::string& file : files_) {
      std::erase_if(files.emplace_back(judge_file(file)).listed, [&](const Finding& shot) {
        const Verdict& verdict = verdict_of(shot);
        return (outcome && verdict.outcome != outcome) || (cause && verdict.cause != cause) ||
               (shooter_ && verdict.shooter_name != shooter_ &&
                verdict.ids->text(verdict.shooter) != shooter_);
      });
    }
    if (verdict_) {
      json_ ? print_verdicts_as_json(files) : print_verdicts(files);
    } else if (json_) {
      print_as_json(files);
    } else if (csv_) {
      print_as_csv(files);
    } else {
      print_plainly(files);
    }
    return check_agreement(files);
  }

 private:
  Judged judge_file(const std::string& file) const {
    const Match match = logs_.match(file, games());
    const Recording& recording = judge_of(match, logs_.peer()).recording;
    const std::vector<Shot> shots = logs_.shots(match);
    const std::optional<Policy> policy = policy_.over(recording.header().policy);
    ConsoleProgress progress("Judging " + file);
    std::vector<Verdict> verdicts = judge_all(recording, shots, policy, progress);
    ShotSummary summary = summarize(verdicts, recording.header());
    return {file, std::move(summary), findings_of(std::move(verdicts)), policy.has_value()};
  }

  static void print_as_json(const std::vector<Judged>& files) {
    JsonWriter json(1);
    json.begin_array();
    for (const Judged& judged : files) {
      for (const Finding& shot : judged.listed) write_json_row(json, shot, judged.file);
    }
    print_json(json.end_array());
  }

  static void print_verdicts_as_json(const std::vector<Judged>& files) {
    JsonWriter json(1);
    json.begin_array();
    for (const Judged& judged : files) write_verdict_json(json, judged.summary, judged.file);
    print_json(json.end_array());
  }

  static void print_verdicts(const std::vector<Judged>& files) {
    for (const Judged& judged : files) {
      if (&judged != files.data()) print_line("");
      if (files.size() > 1) print_line(judged.file + ":");
      print_verdict(judged.summary.verdict);
    }
  }

  static void print_as_csv(const std::vector<Judged>& files) {
    fmt::print("{}", csv_heading(shot_kind));
    for (const Judged& judged : files) {
      for (const Finding& shot : judged.listed) fmt::print("{}", csv_row(shot, judged.file));
    }
  }

  void print_plainly(const std::vector<Judged>& files) const {
    constexpr std::size_t short_list = 20;
    for (const Judged& judged : files) {
      if (&judged != files.data()) print_line("");
      if (files.size() > 1) print_line(judged.file + ":");
      if (judged.listed.empty()) {
        print_line(judged.summary.total.shots == 0 ? "No shots." : "No shot matches the filters.");
      } else {
        print_shots(judged.listed, shooter_ || outcome_ || cause_ || judged.listed.size() <= short_list);
      }
      if (judged.summary.total.shots > 0) print_summary(judged.summary);
    }
    if (files.front().anew) {
      print_line("");
      print_line(what_if_caveat);
    }
  }

  Exit check_agreement(const std::vector<Judged>& files) const {
    if (!min_agreement_) return Exit::fine;
    Exit status = Exit::fine;
    for (const Judged& judged : files) {
      const Tally& total = judged.summary.total;
      if (total.agreement() >= *min_agreement_) continue;
      status = Exit::finding;
      print_error(total.known() == 0
                      ? judged.file + ": no shot has a `client` part, so the agreement cannot be measured"
                      : fmt::format("{}: {} of {} shots agree ({}), which is below the minimum of {:g}%",
                                    judged.file, total.agreed, total.known(), percent_text(total.agreement()),
                                    100 * *min_agreement_));
    }
    return status;
  }

  std::vector<std::string> files_;
  LogFlags logs_;
  PolicyFlags policy_;
  std::optional<std::string> shooter_;
  std::optional<std::string> outcome_;
  std::optional<std::string> cause_;
  std::optional<double> min_agreement_;
  bool verdict_ = false;
  bool csv_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> commands::shots() { return std::make_unique<ShotsCommand>(); }

}  // namespace tickscope
