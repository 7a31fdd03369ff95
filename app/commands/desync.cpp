#include "engine/analysis/desync/desync.h"

#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/load.h"
#include "engine/format/json/match_json.h"
#include "engine/report/desync_section.h"

namespace tickscope::commands {
namespace {

/// It leaves out the peers that have no say.
template <class Value>
void write_by_peer(JsonWriter& out, const DesyncReport& report,
                   const std::vector<std::optional<Value>>& values) {
  out.begin_object();
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i]) write(out.key(report.peers[i].name), FieldValue(*values[i]));
  }
  out.end_object();
}

void write_peer_difference(JsonWriter& out, const DesyncReport& report, const PeerDifference& difference) {
  out.field("body", difference.body).field("field", difference.field);
  write_by_peer(out.key("values"), report, difference.values);
}

void write_desync(JsonWriter& out, const DesyncReport& report, const Desync& desync) {
  out.field("tick", desync.tick);
  if (desync.differences.empty()) {
    for (const char* key : {"body", "field", "values"}) out.key(key).null();
  } else {
    write_peer_difference(out, report, desync.differences[0]);
  }
  out.key("differences").begin_array();
  for (const PeerDifference& difference : desync.differences) {
    write_peer_difference(out.begin_object(), report, difference);
    out.end_object();
  }
  out.end_array().field("cause", desync.cause).field("explanation", desync.explanation);
  write_by_peer(out.key("hashes"), report, desync.hashes);
  out.key("odd_peers").begin_array();
  for (const std::size_t peer : desync.odd_ones) out.value(report.peers[peer].name);
  out.end_array();
}

void print_desync_json(const DesyncReport& report) {
  JsonWriter out;
  out.begin_object().field("same", report.same());
  if (report.desync) {
    write_desync(out, report, *report.desync);
  } else {
    for (const char* key :
         {"tick", "body", "field", "values", "differences", "cause", "explanation", "hashes", "odd_peers"})
      out.key(key).null();
  }
  const DesyncReport::Coverage& compared = report.compared;
  out.key("compared").begin_object().field("first_tick", compared.ticks->first);
  out.field("last_tick", compared.ticks->last).field("frames", compared.frames).end_object();
  out.field("summary", report.summary).key("remarks").begin_array();
  for (const std::string& remark : report.remarks) out.value(remark);
  print_json(out.end_array().end_object());
}

void print_desync_text(const DesyncReport& report) {
  if (const std::optional<Desync>& desync = report.desync) {
    print_line(fmt::format("Desync at tick {}: {}", desync->tick, name_of(desync->cause)));
    print_line(desync->explanation);
    print_line("");
    constexpr std::size_t most_rows = 20;
    print_table(difference_rows(report, most_rows));
    if (desync->differences.size() > most_rows)
      print_line(fmt::format("And {} more, which --json lists.", desync->differences.size() - most_rows));
    print_line("");
  }
  print_line((report.desync ? "" : "In sync. ") + report.summary);
  for (const std::string& remark : report.remarks) print_line(remark);
}

class DesyncCommand final : public Command {
 public:
  About about() const override {
    return {"desync", "Find where and why the peers of a rollback or lockstep match part",
            "tickscope desync match/ --json"};
  }

  void declare(Options& options) override {
    options.text("MATCH", path_, "A folder with a log for each peer, or a match as one file");
    logs_.declare_run(options);
    options.number("--tolerance", tolerance_, 0, 1e30, "Numbers this close count as equal; 0 by default");
    options.repeated("--ignore", ignored_, "A field to pass over, or `hash`");
    options.flag("--fail", fail_, "Changes nothing: a desync always exits with 1");
    options.json(json_);
  }

  Exit run() override {
    const Match match = logs_.match(path_, games());
    const DesyncReport report = [&] {
      ConsoleProgress progress("Comparing");
      return find_desync(match, {tolerance_.value_or(0), {ignored_.begin(), ignored_.end()}}, progress);
    }();
    if (!report.compared.ticks) throw InputError(match.name + ": " + report.summary);
    json_ ? print_desync_json(report) : print_desync_text(report);
    return report.same() ? Exit::fine : Exit::finding;
  }

 private:
  std::string path_;
  LogFlags logs_;
  std::optional<double> tolerance_;
  std::vector<std::string> ignored_;
  bool fail_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> desync() { return std::make_unique<DesyncCommand>(); }

}  // namespace tickscope::commands
