#include "engine/format/jsonl/note_queue.h"

#include <fmt/core.h>

#include "engine/format/json/record_json.h"
#include "engine/format/text/text_reader.h"

namespace tickscope {

void NoteQueue::push(Note&& note, std::size_t line) {
  constexpr std::size_t most_held = 8192;
  held_.emplace_back(std::move(note), line);
  if (held_.size() < most_held) return;
  if (!spilled_) spilled_ = File::temporary("notes");
  std::string lines;
  for (const auto& [held, number] : held_) lines += fmt::format("{}\n{}\n", number, note_json(held));
  spilled_->append(lines);
  held_.clear();
}

void NoteQueue::drain(const std::function<void(const Note&, std::size_t)>& take) {
  if (spilled_) {
    TextReader reader(std::exchange(spilled_, nullptr));
    while (const auto number = reader.next_line()) {
      const std::size_t line = std::stoull(std::string(*number));
      take(read_note(JsonDocument(reader.next_line().value()).root(), {.version = version_}), line);
    }
  }
  for (const auto& [note, line] : held_) take(note, line);
  held_.clear();
}

}  // namespace tickscope
