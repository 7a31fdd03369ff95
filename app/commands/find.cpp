#include <fmt/core.h>

#include <sstream>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/load.h"
#include "engine/analysis/watches/watch.h"
#include "engine/model/limits.h"

namespace tickscope::commands {
namespace {

Bounds parse_region(const std::string& text) {
  std::istringstream in(text);
  std::array<float, 4> v{};
  std::array<char, 3> commas{};
  in >> v[0] >> commas[0] >> v[1] >> commas[1] >> v[2] >> commas[2] >> v[3];
  if (!in || !in.eof() || commas != std::array{',', ',', ','})
    throw InputError(fmt::format("--enters: expected two corners as X,Y,X,Y, found \"{}\"", text));
  Bounds region;
  region.add({v[0], v[1]});
  region.add({v[2], v[3]});
  return region;
}

std::optional<BodyId> body_id(std::optional<std::int64_t> id) {
  return id ? std::optional(static_cast<BodyId>(*id)) : std::nullopt;
}

bool ever_exists(const Recording& recording, BodyId id) {
  for (std::optional<Tick> tick = recording.ticks().first; tick; tick = recording.next_stored(*tick)) {
    if (recording.frame(*tick).def_of(id) != nullptr) return true;
  }
  return false;
}

class Find final : public Command {
 public:
  About about() const override {
    return {"find", "List the ticks at which a condition turns true",
            "tickscope find run.tickrec --body 2 --faster-than 10"};
  }

  void declare(Options& options) override {
    options.text("FILE", file_, LogFlags::path_help);
    logs_.declare(options);
    options.integer("--body", body_, 0, UINT32_MAX, "The body to watch (default: any)");
    options.number("--faster-than", speed_, 0, 1e30, "Its speed rises above this, in units a second");
    options.integer("--touches", other_, 0, UINT32_MAX, "It comes to touch this body");
    options.text("--enters", region_, "Its origin enters the box with these corners: X,Y,X,Y");
    options.flag("--wakes", wakes_, "It wakes");
    options.flag("--spawns", spawns_, "It spawns");
    options.integer("--from", from_, 0, limits::tick,
                    "Start beside this tick (default: at the start, or the end)");
    options.flag("--backward", backward_, "Search toward the start");
    options.integer("--most", most_, 1, limits::tick, "Stop after this many");
    options.json(json_);
  }

  Exit run() override {
    const Watch watch = chosen_watch();
    const Recording recording = logs_.frames(file_, games());
    const Tick from = from_       ? checked_tick(recording, *from_)
                      : backward_ ? recording.ticks().last + 1
                                  : recording.ticks().first - 1;
    const std::vector<Firing> found = [&] {
      ConsoleProgress progress("Searching " + file_);
      return search(recording, watch, from, backward_ ? -1 : 1, most_.value_or(limits::tick), progress);
    }();
    for (const std::optional<BodyId> id : {watch.body, watch.other}) {
      if (found.empty() && id && !ever_exists(recording, *id))
        throw InputError(fmt::format("{}: there is no body {} at any tick", file_, *id));
    }
    JsonWriter json;
    json.begin_array();
    std::vector<std::vector<std::string>> table{{"tick", "body", "name"}};
    for (const Firing& firing : found) {
      json.begin_object().field("tick", firing.tick).field("body", firing.body).end_object();
      if (!json_)
        table.push_back({fmt::format("{}", firing.tick), fmt::format("{}", firing.body),
                         recording.frame(firing.tick).def_of(firing.body)->name});
    }
    if (json_) {
      print_json(json.end_array());
    } else {
      found.empty() ? print_line(fmt::format("There is no tick at which {}.", watch.text()))
                    : print_table(table);
    }
    return Exit::fine;
  }

 private:
  Watch chosen_watch() const {
    const std::array given{speed_.has_value(), other_.has_value(), region_.has_value(), wakes_, spawns_};
    if (std::ranges::count(given, true) != 1)
      throw InputError("give one of --faster-than, --touches, --enters, --wakes and --spawns");
    return {static_cast<Watch::Kind>(std::ranges::find(given, true) - given.begin()), body_id(body_),
            body_id(other_), speed_.value_or(0), region_ ? parse_region(*region_) : Bounds{}};
  }

  std::string file_;
  LogFlags logs_;
  std::optional<std::int64_t> body_, other_, from_, most_;
  std::optional<double> speed_;
  std::optional<std::string> region_;
  bool wakes_ = false;
  bool spawns_ = false;
  bool backward_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> find() { return std::make_unique<Find>(); }

}  // namespace tickscope::commands
