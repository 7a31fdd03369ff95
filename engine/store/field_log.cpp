#include "engine/store/field_log.h"

#include "engine/format/json/match_json.h"

namespace tickscope {
namespace {

/// The first tick whose settings count for the owner in this frame. Empty if it is not there.
std::optional<Tick> start_of_life(const Frame& frame, FieldLog::Owner owner) {
  if (!owner) return Tick{};
  const LayoutBody* body = frame.layout->find(*owner);
  return body != nullptr ? std::optional(std::min(body->born, frame.tick)) : std::nullopt;
}

std::span<const FieldLog::Setting> settings_in(TickRange life, const FieldLog::History& history) {
  return {std::ranges::lower_bound(history, life.first, {}, &FieldLog::Setting::last),
          std::ranges::upper_bound(history, life.last, {}, &FieldLog::Setting::tick)};
}

}  // namespace

// A value that is set again after a pause is kept, since its id may have been spawned again meanwhile.
void FieldLog::set(History& history, Setting setting) {
  while (!history.empty() && history.back().tick >= setting.tick) history.pop_back();
  setting.changed = history.size();
  if (!history.empty()) {
    Setting& before = history.back();
    before.last = std::min(before.last, setting.tick - 1);
    if (before.value == setting.value) {
      if (before.last + 1 == setting.tick) {
        before.last = setting.last;
        return;
      }
      setting.changed = before.changed;
    }
  }
  history.push_back(std::move(setting));
}

void FieldLog::add(const Fields& fields) {
  Histories& histories = owners_[fields.id];
  for (const auto& [name, value] : fields.set) set(histories[name], {fields.tick, fields.tick, value});
}

void FieldLog::add_named(const Note& note, std::string_view name) {
  if (const auto* named = std::get_if<NamedValue>(&note); named != nullptr && named->name == name)
    set(owners_[std::nullopt][named->name], {named->tick, named->tick, field_of(*named)});
  const auto* fields = std::get_if<Fields>(&note);
  if (fields == nullptr) return;
  for (const auto& [own_name, value] : fields->set) {
    if (own_name == name) set(owners_[fields->id][own_name], {fields->tick, fields->tick, value});
  }
}

void FieldLog::append(FieldLog later) {
  for (auto& [owner, histories] : later.owners_) {
    for (auto& [name, settings] : histories) {
      History& own = owners_[owner][name];
      for (Setting& setting : settings) set(own, std::move(setting));
    }
  }
}

FieldLog FieldLog::of(const Recording& recording, Tick last, Progress* progress) {
  FieldLog log;
  const Tick first = recording.ticks().first;
  tickrec::NoteReader notes = recording.notes_from(Tick{});
  while (const auto note = notes.take_until(last)) {
    if (progress != nullptr)
      progress->report(static_cast<double>(tick_of(*note) - first), static_cast<double>(last - first));
    if (const auto* fields = std::get_if<Fields>(&*note)) log.add(*fields);
  }
  return log;
}

std::vector<FieldLog::Held> FieldLog::at(const Frame& frame, Owner owner) const {
  std::vector<Held> held;
  const auto found = owners_.find(owner);
  const std::optional<Tick> born = start_of_life(frame, owner);
  if (found == owners_.end() || !born) return held;
  for (const auto& [name, all_settings] : found->second) {
    const auto settings = settings_in({*born, frame.tick}, all_settings);
    if (settings.empty()) continue;
    const Setting* first = std::max(&all_settings[settings.back().changed], settings.data());
    held.push_back({name, &first->value, std::max(first->tick, *born),
                    first != settings.data() ? &(first - 1)->value : nullptr});
  }
  return held;
}

const FieldLog::History* FieldLog::history_of(Owner owner, std::string_view name) const {
  const auto histories = owners_.find(owner);
  if (histories == owners_.end()) return nullptr;
  const auto found = histories->second.find(name);
  return found != histories->second.end() ? &found->second : nullptr;
}

const FieldValue* FieldLog::find(const Frame& frame, Owner owner, std::string_view name) const {
  const History* all_settings = history_of(owner, name);
  const std::optional<Tick> born = all_settings != nullptr ? start_of_life(frame, owner) : std::nullopt;
  if (!born) return nullptr;
  const auto settings = settings_in({*born, frame.tick}, *all_settings);
  if (settings.empty()) return nullptr;
  const Setting& latest = settings.back();
  return &latest.value;
}

FieldValue field_of(const NamedValue& named) {
  return std::isfinite(named.value) ? FieldValue(named.value) : FieldValue();
}

std::string field_text(const FieldValue& value) {
  JsonWriter out;
  write(out, value);
  return out.text();
}

}  // namespace tickscope
