#include "engine/analysis/desync/state_diff.h"

#include <charconv>

namespace tickscope {
namespace {

using StatePart = StateName::Part;

constexpr std::array<std::string_view, 6> row_names{"x", "y", "angle", "vx", "vy", "spin"};
constexpr std::size_t pose_cells = 3;

std::array<float, 6> row_cells(const BodyState& state) {
  return {state.pose.position.x, state.pose.position.y, state.pose.angle,
          state.velocity.x,      state.velocity.y,      state.spin};
}

std::size_t row_index(std::string_view name) {
  return std::ranges::find(row_names, name) - row_names.begin();
}

/// Numbers by their size, then strings.
auto order_of_key(const Key& key) {
  return std::tuple(key.is_string, key.is_string ? 0 : key.text.size(), std::string_view(key.text));
}

bool are_opposite_zeros(double a, double b) { return a == 0 && b == 0 && std::signbit(a) != std::signbit(b); }

}  // namespace

bool values_agree(const FieldValue& a, const FieldValue& b, double tolerance) {
  const auto* first = std::get_if<double>(&a);
  const auto* second = std::get_if<double>(&b);
  return a == b || (first != nullptr && second != nullptr && std::abs(*first - *second) <= tolerance);
}

FieldValue pose_value(float number) {
  if (!std::isfinite(number)) return {};
  std::array<char, 32> text{};
  double value = number;
  std::from_chars(text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr, value);
  return value;
}

std::optional<FieldValue> value_in(const PassState& state, const IdTable& ids, const StateName& name) {
  if (name.part == StatePart::hash) return state.hash;
  const auto number = name.body ? ids.find(*name.body) : std::nullopt;
  const LayoutBody* body = number ? state.frame.layout->find(BodyId{*number}) : nullptr;
  if (name.part == StatePart::exists) return body != nullptr;
  if (name.body && body == nullptr) return std::nullopt;
  const auto slot =
      body != nullptr ? std::optional<std::size_t>(body - state.frame.bodies().data()) : std::nullopt;
  if (name.part == StatePart::field) {
    const FieldValue* value = state.fields(slot).find(name.field);
    return value != nullptr ? std::optional(*value) : std::nullopt;
  }
  const BodyState& row = state.frame.states[*slot];
  if (name.part == StatePart::velocity && !row.has_velocity()) return std::nullopt;
  return pose_value(row_cells(row)[row_index(name.field)]);
}

bool listed_before(const StateName& a, const StateName& b) {
  const auto order = [](const StateName& name) {
    return std::tuple(std::max(name.part, StatePart::pose),
                      name.body ? std::optional(order_of_key(*name.body)) : std::nullopt, name.part,
                      name.part == StatePart::field ? 0 : row_index(name.field),
                      std::string_view(name.field));
  };
  return order(a) < order(b);
}

void StateDiff::compare_values(const Mismatch& values, const Take& take) {
  static const FieldValue null;
  const FieldValue& a = values.a != nullptr ? *values.a : null;
  const FieldValue& b = values.b != nullptr ? *values.b : null;
  if (a == b || options_->ignored.contains(values.field)) return;
  if (values_agree(a, b, options_->tolerance)) {
    shared_.near_miss = true;
  } else {
    take(values);
  }
}

void StateDiff::compare_rows(const BodyState& a, const BodyState& b, BodySlots slots, const Take& take) {
  const std::array cells{row_cells(a), row_cells(b)};
  for (std::size_t i = 0; i < (a.has_velocity() && b.has_velocity() ? row_names.size() : pose_cells); ++i) {
    if (cells[0][i] == cells[1][i]) continue;
    const FieldValue in_a = pose_value(cells[0][i]);
    const FieldValue in_b = pose_value(cells[1][i]);
    compare_values(
        {i < pose_cells ? StatePart::pose : StatePart::velocity, slots, row_names[i], &in_a, &in_b}, take);
  }
}

void StateDiff::compare_unequal_fields(const FieldSet& a, const FieldSet& b, BodySlots slots,
                                       const Take& take) {
  for (const auto& [name, value] : a.entries()) {
    const FieldValue* other = b.find(name);
    shared_.fields += other != nullptr && !options_->ignored.contains(name) ? 1 : 0;
    compare_values({StatePart::field, slots, name, &value, other}, take);
  }
  for (const auto& [name, value] : b.entries()) {
    if (a.find(name) == nullptr) compare_values({StatePart::field, slots, name, nullptr, &value}, take);
  }
}

StateDiff::Shared StateDiff::compare(const PassState& a, const PassState& b, Scope scope, const Take& take) {
  shared_ = {};
  const auto compare_fields = [&](const FieldSet& in_a, const FieldSet& in_b, const BodySlots& slots) {
    if (in_a.digest() != in_b.digest()) return compare_unequal_fields(in_a, in_b, slots, take);
    shared_.fields += in_a.entries().size();
  };
  if (scope.fields) compare_fields(a.fields(std::nullopt), b.fields(std::nullopt), {});
  for (const BodySlots& slots : pairs_.of(a.frame, b.frame)) {
    if (!slots.a || !slots.b) {
      const FieldValue in_a = slots.a.has_value();
      const FieldValue in_b = slots.b.has_value();
      if (scope.poses) compare_values({StatePart::exists, slots, "exists", &in_a, &in_b}, take);
      continue;
    }
    shared_.bodies += scope.poses ? 1 : 0;
    if (scope.poses && a.frame.states[*slots.a] != b.frame.states[*slots.b])
      compare_rows(a.frame.states[*slots.a], b.frame.states[*slots.b], slots, take);
    if (scope.fields) compare_fields(a.fields(slots.a), b.fields(slots.b), slots);
  }
  return shared_;
}

StateName StateDiff::name_of(const Mismatch& mismatch, const PassState& a, const PassState& b) const {
  StateName name{.part = mismatch.part, .field = std::string(mismatch.field)};
  const auto [in_a, in_b] = mismatch.slots;
  if (!in_a && !in_b) return name;
  const LayoutBody& body = in_a ? a.frame.bodies()[*in_a] : b.frame.bodies()[*in_b];
  name.body = ids_[in_a ? 0 : 1]->written(raw(body.id));
  name.body_label = body.def->name.empty() ? "body " + name.body->text : body.def->name;
  return name;
}

std::optional<StateName> StateDiff::signed_zero(const PassState& a, const PassState& b) {
  std::vector<BodySlots> owners = pairs_.of(a.frame, b.frame);
  owners.emplace_back();
  for (const BodySlots& slots : owners) {
    if (slots.a.has_value() != slots.b.has_value()) continue;
    for (std::size_t i = 0; slots.a && i < pose_cells; ++i) {
      if (are_opposite_zeros(row_cells(a.frame.states[*slots.a])[i], row_cells(b.frame.states[*slots.b])[i]))
        return name_of({StatePart::pose, slots, row_names[i], nullptr, nullptr}, a, b);
    }
    for (const auto& [name, value] : a.fields(slots.a).entries()) {
      const auto* first = std::get_if<double>(&value);
      const auto* second = std::get_if<double>(b.fields(slots.b).find(name));
      if (first != nullptr && second != nullptr && are_opposite_zeros(*first, *second))
        return name_of({StatePart::field, slots, name, nullptr, nullptr}, a, b);
    }
  }
  return std::nullopt;
}

}  // namespace tickscope
