#include "ui/model/match/value_rows.h"

#include "engine/analysis/desync/state_diff.h"

namespace tickscope::ui {
namespace {

using ValueNames = std::set<StateName, decltype(&listed_before)>;

/// A peer may log nothing but hashes.
bool has_only_hash(const PassState& state) {
  return state.frame.states.empty() && state.fields(std::nullopt).entries().empty();
}

ValueNames names_that_differ(std::span<const StateColumn> columns, const DesyncReport::FieldTicks& unshared) {
  ValueNames names(listed_before);
  const DesyncOptions exact;
  const StateColumn* first = nullptr;
  for (const StateColumn& column : columns) {
    if (column.state == nullptr || has_only_hash(*column.state)) continue;
    if (first == nullptr) first = &column;
    StateDiff diff(*first->ids, *column.ids, exact);
    diff.compare(*first->state, *column.state, {}, [&](const StateDiff::Mismatch& mismatch) {
      if ((mismatch.a != nullptr && mismatch.b != nullptr) || !unshared.contains(mismatch.field))
        names.insert(diff.name_of(mismatch, *first->state, *column.state));
    });
  }
  return names;
}

void add_names_of(const StateColumn& column, const std::optional<Key>& body, ValueNames& names) {
  const Frame& frame = column.state->frame;
  StateName name{.body = body};
  std::optional<std::size_t> slot;
  if (body) {
    const auto number = column.ids->find(*body);
    const BodyDef* def = number ? frame.def_of(BodyId{*number}) : nullptr;
    if (def == nullptr) return;
    slot = frame.layout->body_slot(BodyId{*number});
    name.body_label = def->name.empty() ? "body " + body->text : def->name;
    for (const char* field : {"x", "y", "angle"})
      names.insert({StateName::Part::pose, body, field, name.body_label});
  }
  for (const FieldSet::Entry& entry : column.state->fields(slot).entries()) {
    name.field = entry.name;
    names.insert(name);
  }
}

ValueRow value_row(std::span<const StateColumn> columns, const StateName& name, bool differs) {
  ValueRow row{{name}, differs};
  for (const StateColumn& column : columns) {
    const bool has_say =
        column.state != nullptr && (name.part == StateName::Part::hash || !has_only_hash(*column.state));
    row.values.push_back(has_say ? value_in(*column.state, *column.ids, name) : std::nullopt);
  }
  return row;
}

}  // namespace

ValueRows ValueRows::of(std::span<const StateColumn> columns, const std::optional<Key>& selected,
                        const DesyncReport::FieldTicks& unshared) {
  const ValueNames differing = names_that_differ(columns, unshared);
  const std::size_t velocities = std::ranges::count(differing, StateName::Part::velocity, &StateName::part);
  ValueRows table{.differing = differing.size() - velocities, .velocities_differ = velocities > 0};
  ValueRow hashes = value_row(columns, {.part = StateName::Part::hash, .field = "hash"}, false);
  std::set<std::optional<FieldValue>> texts(hashes.values.begin(), hashes.values.end());
  texts.erase(std::nullopt);
  table.hashes_differ = hashes.differs = texts.size() > 1;

  std::set<std::optional<Key>> owners{std::nullopt, selected};
  for (const StateName& name : differing) {
    if (table.rows.size() >= most) break;
    table.rows.push_back(value_row(columns, name, true));
    owners.insert(name.body);
  }
  if (!texts.empty()) table.rows.push_back(std::move(hashes));
  ValueNames others(listed_before);
  for (const StateColumn& column : columns) {
    if (column.state == nullptr) continue;
    for (const std::optional<Key>& owner : owners) add_names_of(column, owner, others);
  }
  const auto equal_from = std::ssize(table.rows);
  for (const StateName& name : others) {
    if (table.rows.size() < most && !differing.contains(name))
      table.rows.push_back(value_row(columns, name, false));
  }
  std::stable_sort(table.rows.begin() + equal_from, table.rows.end(),
                   [](const ValueRow& a, const ValueRow& b) { return a.body < b.body; });
  return table;
}

}  // namespace tickscope::ui
