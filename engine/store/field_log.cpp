#include "engine/store/field_log.h"

#include "engine/format/json/match_json.h"

namespace tickscope {
namespace {

/// The settings that count in this frame.
std::span<const FieldLog::Setting> settings_in(const Frame& frame, FieldLog::Owner owner,
                                               const FieldLog::History& history) {
  const LayoutBody* body = owner ? frame.layout->find(*owner) : nullptr;
  if (owner && body == nullptr) return {};
  const Tick born = owner ? std::min(body->born, frame.tick) : Tick{};
  return {std::ranges::lower_bound(history, born, {}, &FieldLog::Setting::tick),
          std::ranges::upper_bound(history, frame.tick, {}, &FieldLog::Setting::tick)};
}

}  // namespace

// A value that is set again is kept, since its id may have been spawned again meanwhile.
void FieldLog::set(History& history, Setting setting) {
  if (!history.empty() && history.back().tick >= setting.tick) {
    history.back().value = std::move(setting.value);
  } else {
    history.push_back(std::move(setting));
  }
}

void FieldLog::add(const Fields& fields) {
  Histories& histories = owners_[fields.id];
  for (const auto& [name, value] : fields.set) set(histories[name], {fields.tick, value});
}

void FieldLog::append(FieldLog later) {
  for (auto& [owner, histories] : later.owners_) {
    for (auto& [name, history] : histories) {
      History& own = owners_[owner][name];
      for (Setting& setting : history) set(own, std::move(setting));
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
  if (found == owners_.end()) return held;
  for (const auto& [name, history] : found->second) {
    const auto settings = settings_in(frame, owner, history);
    if (settings.empty()) continue;
    std::size_t first = settings.size() - 1;
    while (first > 0 && settings[first - 1].value == settings.back().value) --first;
    held.push_back({name, &settings.back().value, settings[first].tick,
                    first > 0 ? &settings[first - 1].value : nullptr});
  }
  return held;
}

const FieldValue* FieldLog::find(const Frame& frame, Owner owner, std::string_view name) const {
  const auto histories = owners_.find(owner);
  if (histories == owners_.end()) return nullptr;
  const auto history = histories->second.find(name);
  if (history == histories->second.end()) return nullptr;
  const auto settings = settings_in(frame, owner, history->second);
  return settings.empty() ? nullptr : &settings.back().value;
}

std::string field_text(const FieldValue& value) {
  JsonWriter out;
  write(out, value);
  return out.text();
}

}  // namespace tickscope
