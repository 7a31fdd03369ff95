#include "engine/analysis/diff/field_diff.h"

namespace tickscope {

FieldDiff::Cursor::Cursor(const Recording& recording, const IdTable& ids_of_a)
    : ids_(&recording.ids()), ids_of_a_(&ids_of_a), notes_(recording.notes_from(Tick{})) {}

void FieldDiff::Cursor::advance(const Frame& frame, std::set<Name>& touched) {
  const auto set = [&](const Name& name, Tick tick, FieldValue value) {
    latest_[name] = {tick, std::move(value)};
    touched.insert(name);
  };
  while (auto note = notes_.take_until(frame.tick)) {
    if (const auto* named = std::get_if<NamedValue>(&*note))
      set({std::nullopt, named->name, true}, named->tick, field_of(*named));
    auto* fields = std::get_if<Fields>(&*note);
    if (fields == nullptr) continue;
    const FieldLog::Owner owner = fields->id ? translate(*fields->id, *ids_, *ids_of_a_) : std::nullopt;
    if (fields->id && !owner) continue;
    for (auto& [name, value] : fields->set) set({owner, name}, fields->tick, std::move(value));
  }
  // A body that has spawned again has lost the fields that it had.
  const Tick before = std::exchange(tick_, frame.tick);
  if (std::exchange(layout_, frame.layout) == frame.layout || latest_.empty()) return;
  for (const LayoutBody& body : frame.bodies()) {
    const FieldLog::Owner owner = body.born > before ? translate(body.id, *ids_, *ids_of_a_) : std::nullopt;
    if (!owner) continue;
    for (auto old = latest_.lower_bound({owner, ""}); old != latest_.end() && old->first.owner == owner;
         ++old)
      touched.insert(old->first);
  }
}

FieldValue FieldDiff::Cursor::value(const Frame& frame, const Name& name) const {
  const auto found = latest_.find(name);
  if (found == latest_.end()) return {};
  const auto& [tick, held] = found->second;
  if (!name.owner) return held;
  const std::optional<BodyId> id = translate(*name.owner, *ids_of_a_, *ids_);
  const LayoutBody* body = id ? frame.layout->find(*id) : nullptr;
  return body != nullptr && tick >= std::min(body->born, frame.tick) ? held : FieldValue();
}

FieldDiff::FieldDiff(const Pairing& pairing, const DiffOptions& options, bool only_shared)
    : options_(&options),
      only_shared_(only_shared),
      now_{Cursor(pairing.a(), pairing.a().ids()), Cursor(pairing.b(), pairing.a().ids())},
      next_(now_) {}

bool FieldDiff::agree(const FieldValue& a, const FieldValue& b) const {
  if (only_shared_ && (a == FieldValue() || b == FieldValue())) return true;
  const auto* first = std::get_if<double>(&a);
  const auto* second = std::get_if<double>(&b);
  return first != nullptr && second != nullptr ? std::abs(*first - *second) <= options_->tolerance : a == b;
}

std::optional<Difference> FieldDiff::at(const Instant& a, const Instant& b) {
  std::set<Name> touched;
  now_[0].advance(a.frame, touched);
  now_[1].advance(b.frame, touched);
  const std::size_t side = a.next ? 0 : 1;
  const std::optional<Frame>& next = a.next ? a.next : b.next;
  if (next) next_[side].advance(*next, touched);
  for (const Name& name : touched) {
    const std::array values{now_[0].value(a.frame, name), now_[1].value(b.frame, name)};
    if (values[0] == values[1] || options_->ignored.contains(name.text)) continue;
    bool passes = agree(values[0], values[1]);
    // Between two ticks a field may have either's value, and a number any that lies between them.
    if (!passes && next) {
      const FieldValue later = next_[side].value(*next, name);
      const auto* from = std::get_if<double>(&values[side]);
      const auto* to = std::get_if<double>(&later);
      const auto* other = std::get_if<double>(&values[1 - side]);
      passes = agree(later, values[1 - side]) ||
               (from != nullptr && to != nullptr && other != nullptr && (*from < *other) == (*other < *to));
    }
    if (!passes) return Difference{{}, name.owner, name.text, field_text(values[0]), field_text(values[1])};
    passed_unequal_ = true;
  }
  return std::nullopt;
}

}  // namespace tickscope
