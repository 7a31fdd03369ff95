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

void print_firings_as_json(std::span<const Firing> found, const Watch& watch, const IdTable& ids) {
  JsonWriter json;
  json.use_ids(&ids).begin_array();
  for (const Firing& firing : found) {
    json.begin_object().field("tick", firing.tick).field("body", firing.body);
    if (watch.kind == Watch::Kind::field)
      json.key("value")
          .verbatim(field_text(firing.value))
          .key("previous")
          .verbatim(field_text(firing.previous));
    json.end_object();
  }
  print_json(json.end_array());
}

void print_firings(std::span<const Firing> found, const Watch& watch, const Recording& recording) {
  const bool of_field = watch.kind == Watch::Kind::field;
  std::vector<std::vector<std::string>> table{{"tick", "body", "name"}};
  if (of_field) table[0].insert(table[0].end(), {watch.field.name, "before"});
  for (const Firing& firing : found) {
    table.push_back(
        {fmt::format("{}", firing.tick), firing.body ? recording.ids().text(*firing.body) : "-",
         firing.body ? recording.foreground(firing.tick).def_of(*firing.body)->name : "the world"});
    if (of_field)
      table.back().insert(table.back().end(), {field_text(firing.value), field_text(firing.previous)});
  }
  print_table(table);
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
    options.text("--body", body_, "The body to watch (default: any)");
    options.number("--faster-than", speed_, 0, 1e30, "Its speed rises above this, in units a second");
    options.text("--touches", other_, "It comes to touch this body");
    options.text("--enters", region_, "Its origin enters the box with these corners: X,Y,X,Y");
    options.flag("--wakes", wakes_, "It wakes");
    options.flag("--spawns", spawns_, "It spawns");
    constexpr double largest = std::numeric_limits<double>::max();
    options.text("--field", field_,
                 "This field or value of the game's changes, or meets one of the next three");
    options.text("--equals", equals_, "The field becomes this number or text, or true, false or null");
    options.number("--above", above_, -largest, largest, "The field rises above this");
    options.number("--below", below_, -largest, largest, "The field falls below this");
    options.flag("--world", world_, "Watch only the world's field, and no body's");
    options.integer("--from", from_, 0, limits::tick,
                    "Start beside this tick (default: at the start, or the end)");
    options.flag("--backward", backward_, "Search toward the start");
    options.integer("--most", most_, 1, limits::tick, "Stop after this many");
    options.json(json_);
  }

  Exit run() override {
    Watch watch = chosen_watch();
    const Recording recording = logs_.frames(file_, games());
    if (body_) watch.body = body_by_id(recording, *body_);
    if (other_) watch.other = body_by_id(recording, *other_);
    // Otherwise it would be refused for having no fields.
    if (field_ && watch.body) check_ever_exists(recording, *watch.body);
    const Tick from = from_       ? checked_tick(recording, *from_)
                      : backward_ ? recording.ticks().last + 1
                                  : recording.ticks().first - 1;
    const std::vector<Firing> found = [&] {
      ConsoleProgress progress("Searching " + file_);
      return search(recording, watch, from, backward_ ? -1 : 1, most_.value_or(limits::tick), progress);
    }();
    for (const std::optional<BodyId> id : {watch.body, watch.other}) {
      if (found.empty() && id) check_ever_exists(recording, *id);
    }
    if (json_) {
      print_firings_as_json(found, watch, recording.ids());
    } else if (found.empty()) {
      print_line(fmt::format("There is no tick at which {}.", watch.text(recording.ids())));
    } else {
      print_firings(found, watch, recording);
    }
    return Exit::fine;
  }

 private:
  /// Without its bodies.
  Watch chosen_watch() const {
    const std::array given{speed_.has_value(), other_.has_value(), region_.has_value(), wakes_, spawns_,
                           field_.has_value()};
    if (!field_ && (equals_ || above_ || below_ || world_))
      throw InputError("--equals, --above, --below and --world need a --field");
    if (std::ranges::count(given, true) != 1)
      throw InputError("give one of --faster-than, --touches, --enters, --wakes, --spawns and --field");
    if (world_ && body_) throw InputError("give --body or --world, not both");
    return {.kind = static_cast<Watch::Kind>(std::ranges::find(given, true) - given.begin()),
            .speed = speed_.value_or(0),
            .region = region_ ? parse_region(*region_) : Bounds{},
            .field = chosen_condition(),
            .only_world = world_};
  }

  FieldCondition chosen_condition() const {
    using Test = FieldCondition::Test;
    if (std::ranges::count(std::array{equals_.has_value(), above_.has_value(), below_.has_value()}, true) > 1)
      throw InputError("give only one of --equals, --above and --below");
    const Test test = equals_ ? Test::equals : above_ ? Test::above : below_ ? Test::below : Test::changes;
    return {field_.value_or(""), test, equals_.value_or(""), above_.value_or(below_.value_or(0))};
  }

  std::string file_;
  LogFlags logs_;
  std::optional<std::int64_t> from_, most_;
  std::optional<double> speed_, above_, below_;
  std::optional<std::string> body_, other_, region_, field_, equals_;
  bool world_ = false;
  bool wakes_ = false;
  bool spawns_ = false;
  bool backward_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> find() { return std::make_unique<Find>(); }

}  // namespace tickscope::commands
