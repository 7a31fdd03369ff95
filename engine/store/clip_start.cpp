#include "engine/store/clip_start.h"

#include "engine/format/json/record_json.h"

namespace tickscope {

ClipStart ClipStart::of(const Recording& source, Tick first, Progress& progress) {
  ClipStart start;
  const Frame frame = source.foreground(first);
  std::map<std::optional<BodyId>, std::map<std::string, FieldValue>> fields;
  std::map<std::string, NamedValue> values;
  tickrec::NoteReader notes = source.notes_from(Tick{});
  while (auto note = notes.take_until(first - 1)) {
    progress.report(0, 1);
    if (const auto* rollback = std::get_if<Rollback>(&*note))
      start.pass = std::max(start.pass, rollback->pass);
    if (const auto* value = std::get_if<NamedValue>(&*note)) values[value->name] = *value;
    if (auto* drawing = std::get_if<Drawing>(&*note);
        drawing != nullptr && drawing->tick + drawing->ticks > first) {
      drawing->ticks -= first - std::exchange(drawing->tick, first);
      start.holding.emplace_back(std::move(*drawing));
    }
    const auto* set = std::get_if<Fields>(&*note);
    if (set == nullptr) continue;
    const LayoutBody* body = set->id ? frame.layout->find(*set->id) : nullptr;
    if (set->id && (body == nullptr || body->born > set->tick)) continue;
    for (const auto& [name, value] : set->set) fields[set->id][name] = value;
  }
  for (const auto& [owner, set] : fields)
    start.holding.emplace_back(Fields{first, owner, {set.begin(), set.end()}});
  for (auto& [name, value] : values) {
    value.tick = first;
    start.holding.emplace_back(std::move(value));
  }
  return start;
}

std::optional<Note> ClipStart::renumbered(Note note, int version) const {
  if (auto* rollback = std::get_if<Rollback>(&note)) {
    if (rollback->pass <= pass) return std::nullopt;
    rollback->pass -= pass;
  }
  if (auto* record = std::get_if<PassRecord>(&note)) {
    if (record->pass < pass && record->standing.empty()) return std::nullopt;
    if (record->pass < pass) return read_note(JsonDocument(record->standing).root(), {.version = version});
    record->pass -= pass;
  }
  return note;
}

}  // namespace tickscope
