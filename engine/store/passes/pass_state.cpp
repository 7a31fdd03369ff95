#include "engine/store/passes/pass_state.h"

#include "engine/format/json/record_json.h"
#include "tickscope/model/frame_builder.h"

namespace tickscope {
namespace {

std::uint64_t digest_of(const FieldSet::Entry& entry) {
  const auto mixed = [](std::uint64_t bits) {
    bits = (bits ^ (bits >> 31)) * 0x9E37'79B9'7F4A'7C15;
    return (bits ^ (bits >> 29)) * 0xD6E8'FEB8'6659'FD93;
  };
  return mixed(mixed(std::hash<std::string>()(entry.name) + entry.value.index()) +
               std::hash<FieldValue>()(entry.value));
}

}  // namespace

void FieldSet::set(const std::string& name, FieldValue value) {
  auto entry = std::ranges::lower_bound(entries_, name, {}, &Entry::name);
  if (entry != entries_.end() && entry->name == name) {
    digest_ -= digest_of(*entry);
    entry->value = std::move(value);
  } else {
    entry = entries_.insert(entry, {name, std::move(value)});
  }
  digest_ += digest_of(*entry);
}

const FieldValue* FieldSet::find(std::string_view name) const {
  const auto entry = std::ranges::lower_bound(entries_, name, std::less(), &Entry::name);
  return entry != entries_.end() && entry->name == name ? &entry->value : nullptr;
}

void PassState::set(const Fields& fields) {
  const LayoutBody* body = fields.id ? frame.layout->find(*fields.id) : nullptr;
  if (fields.id && body == nullptr) return;
  if (body != nullptr) bodies_.resize(frame.bodies().size());
  SharedFields& held = body != nullptr ? bodies_[body - frame.bodies().data()] : world_;
  // With one owner, it was made for this state by an earlier call, and no other thread can have seen it.
  if (held.use_count() != 1) held = held ? std::make_shared<FieldSet>(*held) : std::make_shared<FieldSet>();
  for (const auto& [name, value] : fields.set) held->set(name, value);
  has_fields = true;
}

void PassState::follow_layout(const Layout& before, Tick spawned_after) {
  if (bodies_.empty()) return;
  std::vector<SharedFields> kept(frame.bodies().size());
  auto old = before.bodies.begin();
  for (std::size_t slot = 0; slot < kept.size(); ++slot) {
    const LayoutBody& body = frame.bodies()[slot];
    while (old != before.bodies.end() && old->id < body.id) ++old;
    if (old != before.bodies.end() && old->id == body.id && body.born <= spawned_after)
      kept[slot] = std::move(bodies_[old - before.bodies.begin()]);
  }
  bodies_ = std::move(kept);
}

void PassState::take_frame(Frame next) {
  const Frame before = std::exchange(frame, std::move(next));
  const bool same_bodies = before.layout == frame.layout ||
                           std::ranges::equal(before.bodies(), frame.bodies(), [](auto& a, auto& b) {
                             return a.id == b.id && a.born == b.born;
                           });
  if (!same_bodies) follow_layout(*before.layout, before.tick);
  hash = logged_hash(frame);
  has_frame = frame.own_time || hash || !frame.extra.empty() || !same_bodies || frame.states != before.states;
  has_fields = false;
  if (!frame.lost) return;
  damaged = frame.tick;
  world_.reset();
  bodies_.clear();
}

void PassState::begin(Tick tick) {
  frame = {.tick = tick, .layout = std::move(frame.layout), .states = std::move(frame.states)};
  hash.reset();
  has_frame = has_fields = false;
}

void PassState::apply(std::vector<Change> changes, const std::vector<FrameRows>& frames) {
  const LayoutRef before = frame.layout;
  FrameBuilder builder(std::move(frame));
  const auto exists = [&](BodyId id) { return builder.frame().def_of(id) != nullptr; };
  std::vector<BodyId> spawned, ended, ended_last;
  std::ranges::stable_sort(changes, {}, &Change::kind);
  for (const Change& change : changes) {
    const BodyId id{change.id};
    // A despawn ends the body that was there. If there was none, it ends the one that this tick spawns.
    if (change.kind == ChangeKind::despawn) (exists(id) ? ended : ended_last).push_back(id);
    if (change.kind == ChangeKind::joint || change.kind == ChangeKind::unjoint ||
        exists(id) == (change.kind == ChangeKind::spawn))
      continue;
    builder.apply(change);
    if (change.kind == ChangeKind::spawn) spawned.push_back(id);
  }
  for (const FrameRows& record : frames) {
    has_frame = true;
    if (record.hash) hash = record.hash;
    for (const BodyRow& row : record.rows) {
      if (!exists(row.id) && std::ranges::count(ended, row.id) > 0) continue;
      if (!exists(row.id)) builder.spawn({.id = row.id});
      builder.state(row.id) = row.state;
    }
  }
  for (const BodyId id : ended_last) {
    if (exists(id)) builder.despawn(id);
  }
  frame = std::move(builder.frame());
  if (frame.layout != before) follow_layout(*before, frame.tick);
  for (const BodyId id : spawned) {
    if (!bodies_.empty() && frame.def_of(id) != nullptr) bodies_[frame.layout->body_slot(id)].reset();
  }
}

}  // namespace tickscope
