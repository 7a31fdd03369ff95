#include "engine/store/notes.h"

namespace tickscope {

void Notes::catch_up(const Recording& recording, Progress* progress) {
  const auto take = [&](Note note) {
    game.add(note);
    if (const auto* input = std::get_if<Input>(&note)) inputs.add(*input);
    if (auto* shot = std::get_if<Shot>(&note)) shots.push_back(std::move(*shot));
    if (auto* mark = std::get_if<Mark>(&note)) marks.push_back(std::move(*mark));
    if (const auto* named = std::get_if<NamedValue>(&note)) value_names.insert(named->name);
  };
  chunks_read = recording.read_notes(take, chunks_read, progress);
}

Notes Notes::of(const Recording& recording, Progress* progress) {
  Notes notes;
  notes.catch_up(recording, progress);
  return notes;
}

}  // namespace tickscope
