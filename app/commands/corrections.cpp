#include "engine/analysis/prediction/corrections.h"

#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/load.h"
#include "engine/analysis/prediction/findings.h"
#include "engine/analysis/shots/verdict.h"
#include "engine/report/correction_table.h"
#include "engine/report/rows.h"

namespace tickscope::commands {
namespace {

CorrectionCause correction_cause_named(const char* flag, const std::string& name) {
  if (const auto cause = from_name<CorrectionCause>(name)) return *cause;
  throw InputError(fmt::format("{}: there is no cause \"{}\"; the choices are {}", flag, name,
                               all_names<CorrectionCause>()));
}

void print_players_as_json(const CorrectionReport& report) {
  JsonWriter json(1);
  json.begin_array();
  for (const PlayerCorrections& player : report.players) {
    json.begin_object()
        .field("peer", player.peer)
        .field("inputs", player.inputs)
        .field("seconds", player.seconds);
    json.field("corrections", player.count).field("per_minute", player.per_minute());
    json.field("median_distance", player.median_distance).field("worst_distance", player.worst_distance);
    json.key("causes").begin_object();
    for (const auto& [cause, count] : player.causes) json.field(name_of(cause), count);
    json.end_object().end_object();
  }
  print_json(json.end_array());
}

void print_corrections(const std::vector<Finding>& all, const Header& header, bool in_full) {
  constexpr std::size_t short_list = 20;
  std::vector<std::size_t> chosen = worst_first(all, in_full ? all.size() : short_list);
  std::ranges::sort(chosen);
  std::vector<std::vector<std::string>> rows{
      {"id", "tick", "peer", "input", "distance", "cause", "what happened"}};
  for (const std::size_t index : chosen) {
    const Misprediction& each = misprediction_of(all[index]);
    const std::optional<double> distance = each.distance();
    rows.push_back({std::to_string(each.id), std::to_string(raw(each.tick)), each.peer,
                    std::to_string(each.seq), distance ? length_text(*distance, header) : "-",
                    name_of(each.cause()), each.explanation});
  }
  print_table(rows);
  if (chosen.size() < all.size())
    print_line(
        fmt::format("These are {} of {}: the largest of each cause, with mistakes before overrides and "
                    "contacts. --all lists the rest.",
                    chosen.size(), all.size()));
}

class Corrections final : public Command {
 public:
  About about() const override {
    return {"corrections", "Explain why players were pulled back: where prediction parted from the server",
            "tickscope corrections logs/ --ignore override --max-per-minute 5"};
  }

  void declare(Options& options) override {
    constexpr double huge = 1e12;
    options.text("FOLDER", file_,
                 "A match: a folder with the logs of a server and its clients, or one file of it");
    logs_.declare(options);
    options.number("--tolerance", tolerance_, 0, huge, "Numbers this close are equal (0.001)");
    options.repeated("--cause", causes_, "Keep only those with this cause");
    options.repeated("--ignore", ignored_, "Leave out those with this cause, such as override");
    options.number("--min-distance", min_distance_, 0, huge,
                   "Keep only those that moved the player at least this far, in the log's units");
    options.flag("--all", all_, "List every one, and not just the 20 largest");
    options.flag("--summary", summary_, "Print only how often each player was corrected, how far and why");
    options.flag("--fail", fail_, "Exit with 1 if any is kept");
    options.number("--max-per-minute", max_per_minute_, 0, huge,
                   "Exit with 1 if a player has more than this many a minute");
    options.flag("--csv", csv_, "Print a row of CSV for each");
    options.json(json_);
  }

  Exit run() override {
    if (csv_ && (json_ || summary_)) throw InputError("--csv cannot go with --json or --summary");
    const std::array<bool, names_of(CorrectionCause{}).size()> wanted = wanted_causes();
    const Match match = logs_.match(file_, games());
    CorrectionReport report = [&] {
      ConsoleProgress progress("Checking the prediction");
      return find_corrections(match, {tolerance_.value_or(prediction::Tolerance().most)}, progress,
                              logs_.peer());
    }();
    const std::size_t left_out = std::erase_if(report.mispredictions, [&](const Misprediction& each) {
      return !wanted.at(raw(each.cause())) || (min_distance_ && each.distance().value_or(0) < *min_distance_);
    });
    report.tally();
    const Recording& server = match.main().recording;
    const std::vector<Finding> found = findings_of(std::move(report.mispredictions), server.shared_ids());
    print(report, found, server.header(), left_out);
    print_warnings(report.unchecked);
    return check(report, !found.empty());
  }

 private:
  std::array<bool, names_of(CorrectionCause{}).size()> wanted_causes() const {
    std::array<bool, names_of(CorrectionCause{}).size()> wanted{};
    wanted.fill(causes_.empty());
    for (const std::string& name : causes_) wanted.at(raw(correction_cause_named("--cause", name))) = true;
    for (const std::string& name : ignored_) wanted.at(raw(correction_cause_named("--ignore", name))) = false;
    return wanted;
  }

  void print(const CorrectionReport& report, const std::vector<Finding>& found, const Header& header,
             std::size_t left_out) const {
    if (json_ && summary_) {
      print_players_as_json(report);
    } else if (json_) {
      JsonWriter json(1);
      json.begin_array();
      for (const Finding& each : found) write_json_row(json, each);
      print_json(json.end_array());
    } else if (csv_) {
      fmt::print("{}", csv_heading(correction_kind));
      for (const Finding& each : found) fmt::print("{}", csv_row(each, file_));
    } else if (report.players.empty()) {
      print_line("Nothing could be compared.");
    } else {
      if (!summary_) {
        found.empty() ? print_line(left_out > 0 ? "No correction matches the filters."
                                                : "No corrections: every prediction agreed with the server.")
                      : print_corrections(found, header, all_);
        print_line("");
      }
      print_table(player_correction_rows(report, header));
    }
  }

  Exit check(const CorrectionReport& report, bool any) const {
    if ((fail_ || max_per_minute_) && report.players.empty())
      throw InputError(file_ + ": no input could be compared, so the check could not run");
    Exit status = fail_ && any ? Exit::finding : Exit::fine;
    for (const PlayerCorrections& player : report.players) {
      if (!max_per_minute_ || player.per_minute() <= *max_per_minute_) continue;
      print_error(
          fmt::format("{}: {} was corrected {:.1f} times a minute, which is above the maximum of {:g}", file_,
                      player.peer, player.per_minute(), *max_per_minute_));
      status = Exit::finding;
    }
    return status;
  }

  std::string file_;
  LogFlags logs_;
  std::optional<double> tolerance_;
  std::vector<std::string> causes_;
  std::vector<std::string> ignored_;
  std::optional<double> min_distance_;
  std::optional<double> max_per_minute_;
  bool all_ = false;
  bool summary_ = false;
  bool fail_ = false;
  bool csv_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> corrections() { return std::make_unique<Corrections>(); }

}  // namespace tickscope::commands
