#include "engine/format/jsonl/tick_assembler.h"

#include <fmt/core.h>

#include "engine/format/json/extra.h"

namespace tickscope {
namespace {

bool looks_like_contacts(JsonValue json) {
  return json.is_array() && (json.size() == 0 || (json[0].is_array() && json[0].size() >= 6));
}

}  // namespace

void TickAssembler::add(JsonValue record, Tick tick, std::size_t line) {
  touch(tick);
  if (record.get("type").text() == "frame") {
    add_frame(record, line);
  } else if (auto change = read_change(record, context_)) {
    if (change->kind == ChangeKind::spawn || change->kind == ChangeKind::redefine)
      warnings_.see_definition(BodyId{change->id}, Members(record, {}).take("kind").has_value(), line);
    changes_.push_back({std::move(*change), line});
  } else {
    notes_.push(read_note(record, context_), line);
  }
}

void TickAssembler::add(Note&& note, std::size_t line) {
  touch(tick_of(note));
  notes_.push(std::move(note), line);
}

void TickAssembler::set_time(double time_ms, std::size_t line) {
  if (const double back_ms = latest_ms_.value_or(time_ms) - time_ms; back_ms > limits::clock_step_ms) {
    throw InputError(fmt::format(
        "time_ms: {} is before the previous frame's {}; time must never go back by more than {} s, so log a "
        "clock that is never set, such as performance.now()",
        time_ms, *latest_ms_, limits::clock_step_ms / 1000));
  } else if (back_ms > 0) {
    warnings_.see_clock_step(back_ms, line);
    time_ms = *latest_ms_;
  }
  latest_ms_ = pending_.time_ms = time_ms;
  pending_.own_time = true;
}

void TickAssembler::add_frame(JsonValue record, std::size_t line) {
  has_frame_record_ = true;
  Members members(record, context_);
  members.take("type");
  members.take("tick");
  // A peer that looks for desyncs may log nothing but hashes.
  const bool needs_rows = has_frames_ && !(context_.version >= 2 && record.find("hash"));
  if (const auto rows = needs_rows ? members.take_required("bodies") : members.take("bodies")) {
    if (!has_frames_)
      rows->fail(R"(the header has a scene but not "frames": true, so frames hold only hashes)");
    rows_.push_back({read_as<std::vector<BodyRow>>(*rows, context_), line});
  }
  if (const auto time = members.take("time_ms")) set_time(time->number(), line);
  // A game may use these three names for something else of its own, which is then just an unknown field.
  if (const auto hash = record.find("hash");
      hash && (replay_ || (hash->is_text() && parse_hash(hash->text())))) {
    pending_.hash = parse_hash(members.take_required("hash").text());
    if (!pending_.hash) hash->expected("sixteen hex digits");
  }
  if (const auto lost = record.find("lost"); lost && lost->is_bool())
    pending_.lost = members.take_required("lost").boolean();
  had_gap_ = had_gap_ || pending_.lost;
  if (const auto contacts = record.find("contacts");
      contacts && (replay_ || looks_like_contacts(*contacts))) {
    for (const JsonValue contact : members.take_required("contacts").items())
      pending_.contacts.push_back(read_as<Contact>(contact, context_));
  }
  pending_.extra = merged(pending_.extra, members.unknown());
}

void TickAssembler::apply_joint(const Change& change, std::size_t line) {
  const auto [a, b] = change.joint->bodies;
  if (a == b) warnings_.see_self_joint(a, line);  // Matter.js allows it.
  Change resolved = change;
  resolved.joint = std::make_shared<const JointDef>(
      resolve_joint(*change.joint, builder_.frame().state_of(a)->pose, builder_.frame().state_of(b)->pose));
  builder_.apply(resolved);
}

void TickAssembler::refuse_absent(BodyId id) const {
  throw InputError(fmt::format("there is no body {} at tick {}", context_.ids->text(id), pending_.tick));
}

/// The builder would refuse the same, but knows only Tickscope's own numbers for ids.
void TickAssembler::check_change(const Change& change) const {
  const Frame& frame = builder_.frame();
  if (change.kind == ChangeKind::unjoint) {
    if (frame.layout->find(JointId{change.id}) != nullptr) return;
    throw InputError(fmt::format("there is no joint {} to remove", context_.ids->text(JointId{change.id})));
  }
  const BodyId own{change.id};
  for (const BodyId id : change.joint ? change.joint->bodies : std::array{own, own}) {
    const bool exists = frame.def_of(id) != nullptr;
    if (!exists && change.kind != ChangeKind::spawn) refuse_absent(id);
    if (exists && change.kind == ChangeKind::spawn)
      throw InputError(fmt::format("body {} exists already; despawn it first", context_.ids->text(id)));
  }
}

void TickAssembler::apply_changes() {
  // A despawn ends the body that was there, before any spawn. If there was none, it ends the one spawned in
  // this same tick, and so must come last.
  std::set<std::uint32_t> ended;
  std::vector<std::pair<int, const Lined<Change>*>> order;
  constexpr int last = raw(ChangeKind::joint) + 1;
  for (const Lined<Change>& change : changes_) {
    const std::uint32_t id = change.value.id;
    const bool late = change.value.kind == ChangeKind::despawn &&
                      (builder_.frame().def_of(BodyId{id}) == nullptr || !ended.insert(id).second);
    order.emplace_back(late ? last : raw(change.value.kind), &change);
    if (change.value.kind == ChangeKind::spawn) ever_spawned_.insert(BodyId{id});
  }
  std::ranges::stable_sort(order, {},
                           [](const auto& entry) { return std::pair(entry.first, entry.second->value.id); });
  // A game may log what became of a body in the tick of its despawn.
  const auto has_just_gone = [&](BodyId id) {
    return ended.contains(raw(id)) && builder_.frame().def_of(id) == nullptr;
  };
  const auto apply_ranks = [&](int from, int to) {
    for (const auto& entry : order) {
      if (entry.first < from || entry.first > to) continue;
      const Change& change = entry.second->value;
      const bool alters = change.kind == ChangeKind::reshape || change.kind == ChangeKind::teleport ||
                          change.kind == ChangeKind::redefine;
      if (alters && has_just_gone(BodyId{change.id})) continue;
      if (const BodyId id{change.id}; change.kind == ChangeKind::despawn && !replay_ &&
                                      builder_.frame().def_of(id) == nullptr && ever_spawned_.contains(id)) {
        warnings_.see_second_despawn(id, entry.second->line);
        continue;
      }
      on_line(entry.second->line, [&] {
        check_change(change);
        change.kind == ChangeKind::joint ? apply_joint(change, entry.second->line) : builder_.apply(change);
      });
    }
  };
  apply_ranks(0, raw(ChangeKind::teleport));
  for (const Lined<std::vector<BodyRow>>& rows : rows_) {
    on_line(rows.line, [&] {
      Frame& frame = builder_.frame();
      // Rows usually come in the layout's order, which saves a search for each.
      std::size_t slot = 0;
      for (const BodyRow& row : rows.value) {
        if (slot >= frame.states.size() || frame.bodies()[slot].id != row.id) {
          if (has_just_gone(row.id)) continue;
          const BodyState* known = frame.state_of(row.id);
          if (known == nullptr) refuse_absent(row.id);
          if (*known == row.state && scenery_slot(*frame.layout, row.id)) continue;
          const BodyState* listed = &builder_.state(row.id);
          slot = listed - frame.states.data();
        }
        frame.states[slot++] = row.state;
      }
      if (std::ranges::adjacent_find(rows.value, std::greater_equal{}, &BodyRow::id) == rows.value.end())
        return;
      std::set<BodyId> seen;
      for (const BodyRow& row : rows.value) {
        if (!seen.insert(row.id).second)
          throw InputError(fmt::format("body {} has two rows in this frame", context_.ids->text(row.id)));
      }
    });
  }
  apply_ranks(raw(ChangeKind::joint), last);
}

/// A body that has gone is fine: a shot may arrive after its shooter or its target died. One may
/// also have come and gone within a gap.
void TickAssembler::check_spawned(BodyId id, const std::string& field) const {
  if (ever_spawned_.contains(id) || had_gap_) return;
  const std::string text = context_.ids->text(id);
  const bool for_none = field.ends_with("hit") && (text == "-1" || text == "0" || text.empty());
  throw InputError(fmt::format("{}: body {} was never spawned{}", field, text.empty() ? "\"\"" : text,
                               for_none ? "; write null for a miss" : ""));
}

void TickAssembler::check_note(const Note& note, std::size_t line) {
  if (const auto* shot = std::get_if<Shot>(&note)) check_shot(*shot, line);
  if (const auto* other = std::get_if<PassRecord>(&note); other != nullptr && !other->standing.empty())
    check_note(read_note(JsonDocument(other->standing).root(), {.version = context_.version}), line);
  if (const auto* fire = std::get_if<Fire>(&note)) {
    if (fire->hit) check_spawned(*fire->hit, "hit");
    for (const BodyId id : fire->hits.value_or(std::vector<BodyId>())) check_spawned(id, "hits");
  }
  if (const auto* hit = std::get_if<ProjectileHit>(&note); hit != nullptr && hit->hit)
    check_spawned(*hit->hit, "hit");
  if (const auto* fields = std::get_if<Fields>(&note);
      fields != nullptr && fields->id && !ever_spawned_.contains(*fields->id))
    warnings_.see_unknown_body(*fields->id, "fields", line);
}

void TickAssembler::check_shot(const Shot& shot, std::size_t line) {
  if (!shot.unlogged.id && !shot_ids_.insert(shot.id))
    throw InputError(fmt::format("there is already a shot {}", context_.ids->text(shot.id)));
  if (!has_frames_) return;
  // A game may well leave out of a shot a body that it does not record.
  const auto doubt = [&](const std::vector<BodyId>& ids, const std::string& field) {
    for (const BodyId id : ids) {
      if (!ever_spawned_.contains(id)) warnings_.see_unknown_body(id, field, line);
    }
  };
  check_spawned(shot.shooter, "shooter");
  doubt(shot.ignore, "ignore");
  warnings_.see_shot(shot, line);
  for (const auto& [name, side] :
       {std::pair{std::string("client"), &shot.client}, {"server", &shot.server}}) {
    if (!*side) continue;
    if ((*side)->hit) check_spawned(*(*side)->hit, name + ".hit");
    for (const BodyId id : (*side)->hits.value_or(std::vector<BodyId>())) check_spawned(id, name + ".hits");
    for (const BodyRow& row : (*side)->poses) check_spawned(row.id, name + ".poses");
    for (const BodyShapes& shapes : (*side)->shapes) check_spawned(shapes.id, name + ".shapes");
    doubt((*side)->absent, name + ".absent");
  }
}

void TickAssembler::look_for_second_poses() {
  if (rows_.size() < 2) return;
  std::map<BodyId, BodyState> seen;
  for (const auto& [rows, line] : rows_) {
    for (const BodyRow& row : rows) {
      if (seen.try_emplace(row.id, row.state).first->second != row.state)
        warnings_.see_second_pose(row.id, line);
    }
  }
}

void TickAssembler::look_for_unknown_contacts() {
  if (rows_.empty()) return;
  const Frame& frame = builder_.frame();
  for (const Contact& contact : frame.contacts) {
    for (const BodyId id : {contact.a, contact.b}) {
      if (frame.def_of(id) == nullptr && !ever_spawned_.contains(id)) {
        warnings_.see_unknown_body(id, "contacts", rows_.back().line);
        return;
      }
    }
  }
}

void TickAssembler::write_frame() {
  builder_.begin(pending_.tick, pending_.time_ms);
  apply_changes();
  look_for_second_poses();
  Frame& frame = builder_.frame();
  frame.own_time = pending_.own_time;
  // A gap lasts to the next frame record, whatever else is logged in it.
  frame.lost = in_gap_ = pending_.lost || (in_gap_ && !has_frame_record_ && context_.version >= 2);
  frame.hash = pending_.hash;
  frame.contacts = std::move(pending_.contacts);
  frame.extra = std::move(pending_.extra);
  look_for_unknown_contacts();
  warnings_.see_frame(frame);
  keeper_.tidy(frame);
  writer_->write(frame);
  written_ = frame.tick;
  changes_.clear();
  rows_.clear();
}

void TickAssembler::close_tick() {
  if (written_ != pending_.tick) write_frame();
  notes_.drain([&](const Note& note, std::size_t line) {
    on_line(line, [&] { check_note(note, line); });
    writer_->write(note);
  });
  pending_ = {.tick = pending_.tick};
  has_frame_record_ = false;
}

void TickAssembler::show_tick() {
  if (has_frame_record_ || !notes_.empty()) close_tick();
}

void TickAssembler::close_last_tick(bool complete, bool promised_end) {
  // A replay has a frame record at every tick, after its changes. A capture need not, so there only changes
  // with nothing after them, from a writer that meant to go on, show that the poses are missing.
  const bool lacks_frame = !has_frame_record_ && (replay_ || (promised_end && notes_.empty()));
  if (complete || !lacks_frame) close_tick();
}

}  // namespace tickscope
