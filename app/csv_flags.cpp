#include "app/csv_flags.h"

#include <fmt/core.h>

#include "app/load.h"
#include "engine/analysis/watches/watch.h"

namespace tickscope {
namespace {

void add_field_names(std::set<std::string>& names, const FieldLog& log, FieldLog::Owner owner) {
  const auto found = log.all().find(owner);
  if (found == log.all().end()) return;
  for (const auto& [name, history] : found->second) names.insert(name);
}

Quantity quantity_named(const std::string& name) {
  if (const auto quantity = from_name<Quantity>(name)) return *quantity;
  throw InputError(fmt::format(R"(--quantity: expected one of {}, found "{}")", all_names<Quantity>(), name));
}

}  // namespace

void CsvFlags::declare(Options& options) {
  options.repeated("--body", bodies_, "For a .csv: a body to give columns to (default: the world)");
  options.repeated("--field", fields_, "For a .csv: a field or a value of the game's (default: all)");
  options.repeated("--quantity", quantities_, "For a .csv: a body's " + all_names<Quantity>());
}

std::vector<Plotted> CsvFlags::columns(const Recording& recording, const FieldLog& log) const {
  if (bodies_.empty() && !quantities_.empty()) throw InputError("--quantity needs a --body");
  const bool takes_all = fields_.empty() && quantities_.empty();
  std::vector<Plotted> all;
  std::vector<FieldLog::Owner> owners;
  for (const std::string& id : bodies_) {
    const BodyId body = body_by_id(recording, id);
    check_ever_exists(recording, body);
    owners.emplace_back(body);
    for (const std::string& name : takes_all ? std::vector<std::string>{"x", "y", "angle"} : quantities_)
      all.push_back({body, quantity_named(name)});
  }
  if (owners.empty()) owners.emplace_back();
  std::set<std::string> known;
  for (const FieldLog::Owner owner : owners) add_field_names(known, log, owner);
  for (const std::string& name : takes_all ? std::vector(known.begin(), known.end()) : fields_) {
    if (known.contains(name)) {
      for (const FieldLog::Owner owner : owners) {
        if (log.history_of(owner, name) != nullptr) all.push_back(Plotted::field(owner, name));
      }
    } else if (log.history_of(std::nullopt, name) != nullptr) {
      all.push_back(Plotted::field(std::nullopt, name));
    } else {
      const std::string whose = bodies_.empty()       ? "the world"
                                : bodies_.size() == 1 ? "body " + bodies_[0]
                                                      : "that set of bodies";
      throw InputError(fmt::format("{}: {}{}", recording.name(), no_such_field(whose, name, known),
                                   bodies_.empty() ? ". For a body's, give --body" : ""));
    }
  }
  if (all.empty())
    throw InputError(recording.name() + ": the world has no fields or values to export; give --body");
  return all;
}

std::vector<Series> CsvFlags::read(const Recording& recording, Progress& progress) const {
  FieldLog log;
  const auto take = [&](const Note& note) {
    if (const auto* set = std::get_if<Fields>(&note)) log.add(*set);
    if (const auto* named = std::get_if<NamedValue>(&note)) log.add_named(note, named->name);
  };
  recording.read_notes(take, 0, &progress);
  std::vector<Series> all;
  for (const Plotted& what : columns(recording, log)) {
    if (what.name) {
      all.push_back(Series::of_field(what, log, recording, progress));
    } else {
      all.emplace_back(what).catch_up(recording, progress);
    }
  }
  return all;
}

}  // namespace tickscope
