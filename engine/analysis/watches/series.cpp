#include "engine/analysis/watches/series.h"

namespace tickscope {
namespace {

float contact_value(const Frame& frame, BodyId body, Quantity quantity, std::optional<BodyId> other) {
  float value = 0;
  for (const Contact& contact : frame.contacts) {
    if (contact.a != body && contact.b != body) continue;
    if (other && contact.a != other && contact.b != other) continue;
    value = quantity == Quantity::penetration
                ? std::max(value, -contact.separation)
                : value + (quantity == Quantity::impulse ? contact.normal_impulse : 1);
  }
  return value;
}

}  // namespace

std::optional<std::array<Vec2d, 2>> anchors_of(const Frame& frame, const JointDef& joint) {
  std::array<Vec2d, 2> anchors;
  for (std::size_t end = 0; end < 2; ++end) {
    const BodyState* state = frame.state_of(joint.bodies[end]);
    if (state == nullptr || !joint.local_anchors) return std::nullopt;
    anchors[end] = TransformD(state->pose).to_world(widen((*joint.local_anchors)[end]));
  }
  if (joint.type == JointType::mouse && joint.target) anchors[0] = widen(*joint.target);
  return anchors;
}

float value_of(const Frame& frame, JointId joint, JointQuantity quantity) {
  const JointDef* def = frame.lost ? nullptr : frame.layout->find(joint);
  const BodyState* first = def != nullptr ? frame.state_of(def->bodies[0]) : nullptr;
  const BodyState* second = def != nullptr ? frame.state_of(def->bodies[1]) : nullptr;
  if (first == nullptr || second == nullptr) return NAN;
  if (quantity == JointQuantity::spin) return second->spin - first->spin;
  if (quantity == JointQuantity::angle)
    return second->pose.angle - first->pose.angle - def->reference_angle.value_or(0);
  const auto anchors = anchors_of(frame, *def);
  if (!anchors) return NAN;
  const Vec2 way = narrow((*anchors)[1] - (*anchors)[0]);
  if (quantity == JointQuantity::gap) return length(way);
  return def->local_axis ? dot(way, Transform(first->pose).rotate(normalized(*def->local_axis))) : NAN;
}

std::optional<Plotted> Plotted::in_log(const IdTable& from, const IdTable& to) const {
  Plotted same = *this;
  bool found = true;
  const auto renumber = [&]<class Id>(Id& id) {
    const std::optional<std::uint32_t> number = to.find(from.written(raw(id)));
    found = found && number;
    id = Id{number.value_or(0)};
  };
  if (owner()) renumber(same.body);
  if (other) renumber(*same.other);
  if (joint) renumber(*same.joint);
  return found ? std::optional(same) : std::nullopt;
}

float value_of(const Frame& frame, BodyId body, Quantity quantity, std::optional<BodyId> other) {
  const BodyState* state = frame.state_of(body);
  if (state == nullptr || frame.lost) return NAN;
  switch (quantity) {
    case Quantity::x: return state->pose.position.x;
    case Quantity::y: return state->pose.position.y;
    case Quantity::angle: return state->pose.angle;
    case Quantity::vx: return state->velocity.x;
    case Quantity::vy: return state->velocity.y;
    case Quantity::speed: return length(state->velocity);
    case Quantity::spin: return state->spin;
    case Quantity::asleep: return state->is_asleep() ? 1 : 0;
    default: return contact_value(frame, body, quantity, other);
  }
}

Frame frame_with_velocities(const Recording& recording, Tick tick, Detail detail) {
  Frame frame = recording.foreground(tick, detail);
  if (!frame.layout->scenery && std::ranges::all_of(frame.states, &BodyState::has_velocity)) return frame;
  const Frame before = recording.foreground(tick - 1);
  list_bodies(frame, moved_scenery(frame, before));
  const auto seconds = static_cast<float>((frame.time_ms - before.time_ms) / 1000);
  for (std::size_t i = 0; i < frame.states.size() && seconds > 0; ++i) {
    BodyState& state = frame.states[i];
    if (state.has_velocity()) continue;
    const Pose earlier = pose_between(frame, before, i, 1);
    state.velocity = (state.pose.position - earlier.position) / seconds;
    state.spin = (state.pose.angle - earlier.angle) / seconds;
  }
  return frame;
}

void Series::add(Tick tick, double value) {
  if (values_.size() % block == 0) blocks_.emplace_back();
  ticks_.push_back(tick);
  values_.push_back(value);
  blocks_.back().add(value);
}

void Series::add_field(Tick tick, const FieldValue& value) {
  // A growing file may add to its last tick.
  if (last() == tick) {
    ticks_.pop_back();
    values_.pop_back();
    fields_.pop_back();
    blocks_.pop_back();
    if (values_.size() % block != 0) blocks_.emplace_back();
    for (std::size_t i = values_.size() / block * block; i < values_.size(); ++i)
      blocks_.back().add(values_[i]);
  }
  if (fields_.empty() ? value == FieldValue() : value == fields_.back()) return;
  const auto* number = std::get_if<double>(&value);
  const auto* flag = std::get_if<bool>(&value);
  add(tick, number != nullptr ? *number : flag != nullptr ? static_cast<double>(*flag) : NAN);
  fields_.push_back(value);
  has_text_ = has_text_ || std::holds_alternative<std::string>(value);
  has_numbers_ = has_numbers_ || number != nullptr;
}

void Series::take_settings(const FieldLog& fresh, const Recording& recording, Progress& progress) {
  const TickRange all = recording.ticks();
  const Tick from = std::max(std::exchange(known_to_, all.last), all.first);
  std::span<const FieldLog::Setting> settings;
  if (const FieldLog::History* history = fresh.history_of(what_.owner(), *what_.name)) settings = *history;
  if (!what_.of_body) {
    for (const FieldLog::Setting& setting : settings) add_field(setting.tick, setting.value);
    return;
  }
  // A body's field ends with the body, which only the frames tell.
  Frame frame;
  for (std::optional<Tick> tick = from; tick; tick = recording.next_stored(*tick)) {
    progress.report(static_cast<double>(*tick - all.first), static_cast<double>(all.last - all.first));
    for (; !settings.empty() && settings.front().tick <= *tick; settings = settings.subspan(1))
      latest_ = settings.front();
    if (!latest_) continue;
    recording.read_foreground(*tick, Detail::bodies, frame);
    const LayoutBody* body = frame.lost ? nullptr : frame.layout->find(what_.body);
    const bool holds = body != nullptr && latest_->last >= std::min(body->born, *tick);
    add_field(*tick, holds ? latest_->value : FieldValue());
  }
}

Series Series::of_field(Plotted what, const FieldLog& fields, const Recording& recording,
                        Progress& progress) {
  Series series(std::move(what));
  series.take_settings(fields, recording, progress);
  return series;
}

void Series::catch_up(const Recording& recording, Progress& progress) {
  if (what_.name) {
    FieldLog fresh;
    chunks_read_ = recording.read_notes([&](const Note& note) { fresh.add_named(note, *what_.name); },
                                        chunks_read_, &progress);
    take_settings(fresh, recording, progress);
    return;
  }
  const TickRange all = recording.ticks();
  known_to_ = all.last;
  const Detail detail = what_.quantity >= Quantity::contacts ? Detail::contacts : Detail::bodies;
  const auto sample = [&](Tick tick) {
    const Frame frame = frame_with_velocities(recording, tick, detail);
    add(tick, what_.joint ? value_of(frame, *what_.joint, what_.of_joint)
                          : value_of(frame, what_.body, what_.quantity, what_.other));
  };
  for (auto tick = recording.next_stored(last().value_or(all.first - 1)); tick;
       tick = recording.next_stored(*tick)) {
    progress.report(static_cast<double>(*tick - all.first), static_cast<double>(all.last - all.first));
    // Over ticks that are left out a body stands still, and an estimated velocity falls to 0.
    if (last() && *last() + 1 < *tick) sample(*last() + 1);
    sample(*tick);
  }
}

std::optional<std::size_t> Series::index_at(Tick tick) const {
  if (ticks_.empty() || tick < ticks_.front() || tick > known_to_) return std::nullopt;
  return std::ranges::upper_bound(ticks_, tick) - ticks_.begin() - 1;
}

double Series::at(Tick tick) const {
  const auto index = index_at(tick);
  return index ? values_[*index] : NAN;
}

const FieldValue& Series::field_at(Tick tick) const {
  static const FieldValue none;
  const auto index = index_at(tick);
  return index && what_.name ? fields_[*index] : none;
}

Series::Extent Series::extent(TickRange range) const {
  Extent extent;
  extent.add(at(range.first));
  const std::size_t end = std::ranges::upper_bound(ticks_, range.last) - ticks_.begin();
  for (std::size_t i = std::ranges::lower_bound(ticks_, range.first) - ticks_.begin(); i < end;) {
    const bool whole = i % block == 0 && i + block <= end;
    extent.add(whole ? blocks_[i / block].low : values_[i]);
    if (whole) extent.add(blocks_[i / block].high);
    i += whole ? block : 1;
  }
  return extent;
}

}  // namespace tickscope
