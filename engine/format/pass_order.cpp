#include "engine/format/pass_order.h"

namespace tickscope {

void PassOrder::reach(Tick tick, std::string& out) {
  frame_pass_ = highest_pass_;
  while (!waiting_.empty()) {
    const auto& [pass, next] = *waiting_.begin();
    if (pass != written_pass_ + 1 || next.previous_end.value_or(tick) >= tick) return;
    out += next.lines;
    written_pass_ = pass;
    waiting_.erase(waiting_.begin());
  }
}

std::string& PassOrder::place_for(const Note& note, std::string& out) {
  if (const auto* record = std::get_if<PassRecord>(&note)) return place(record->pass, out);
  const auto* rollback = std::get_if<Rollback>(&note);
  if (rollback == nullptr) return place_for_frame(out);
  highest_pass_ = std::max(highest_pass_, rollback->pass);
  if (rollback->pass > written_pass_) waiting_[rollback->pass].previous_end = rollback->from;
  return place(rollback->pass, out);
}

void PassOrder::finish(std::string& out) {
  for (const auto& [pass, next] : std::exchange(waiting_, {})) out += next.lines;
}

}  // namespace tickscope
