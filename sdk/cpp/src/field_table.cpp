#include "sdk/cpp/src/field_table.h"

#include "sdk/cpp/src/tick_records.h"

namespace tickscope::recording {
namespace {

constexpr std::size_t most_undone_fields = 100'000;

}  // namespace

void FieldTable::remember(Undo undo) {
  if (!may_go_back_) return;
  undo_.push_back(std::move(undo));
  if (undo_.size() <= most_undone_fields) return;
  forgotten_ = undo_.front().tick;
  undo_.pop_front();
}

void FieldTable::see(const Frame& frame) {
  const std::optional<Tick> back = std::exchange(went_back_to_, {});
  if (layout_ == frame.layout && !back) return;
  layout_ = frame.layout;
  for (auto at = held_.upper_bound(std::nullopt); at != held_.end();) {
    auto& [owner, held] = *at;
    const LayoutBody* body = layout_->find(*owner);
    // To restore a body, a game may have made it anew.
    if (body != nullptr && back && !is_since(body->born, *back, frame.tick)) held.born = body->born;
    if (body != nullptr && body->born == held.born) {
      ++at;
      continue;
    }
    for (auto& [name, value] : held.values) remember({frame.tick, owner, name, std::move(value)});
    at = held_.erase(at);
  }
}

void FieldTable::set(Fields& fields) {
  Held& held = held_[fields.id];
  if (const LayoutBody* body = fields.id ? layout_->find(*fields.id) : nullptr) held.born = body->born;
  FieldList changed;
  for (auto& field : fields.set) {
    auto& [name, value] = field;
    // It is written as null, and a NaN would never equal the last.
    if (const double* number = std::get_if<double>(&value); number != nullptr && !std::isfinite(*number))
      value = {};
    const auto [at, is_new] = held.values.try_emplace(name);
    if (!is_new && at->second == value) continue;
    if (may_go_back_)
      remember({fields.tick, fields.id, name, is_new ? std::nullopt : std::optional(at->second)});
    at->second = value;
    changed.push_back(std::move(field));
  }
  fields.set = std::move(changed);
}

bool FieldTable::go_back(Tick tick) {
  went_back_to_ = tick;
  for (; !undo_.empty() && undo_.back().tick > tick; undo_.pop_back()) {
    Undo& undo = undo_.back();
    Held& held = held_[undo.owner];
    held.born = std::min(held.born, tick);
    if (undo.value) {
      held.values[undo.name] = std::move(*undo.value);
    } else {
      held.values.erase(undo.name);
    }
  }
  return tick >= forgotten_;
}

void FieldTable::restate(Tick tick, std::vector<Note>& notes) const {
  std::erase_if(notes, [](const Note& note) { return std::holds_alternative<Fields>(note); });
  for (const auto& [owner, held] : held_) {
    if (!held.values.empty())
      notes.emplace_back(Fields{tick, owner, FieldList(held.values.begin(), held.values.end())});
  }
}

}  // namespace tickscope::recording
