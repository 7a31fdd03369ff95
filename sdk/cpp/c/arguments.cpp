#include "sdk/cpp/c/arguments.h"

#include <fmt/core.h>

#include <sstream>

#include "engine/format/json/record_json.h"
#include "engine/model/limits.h"

namespace tickscope::c_api {
namespace {

/// The choice that stands at this number.
template <class T>
T one_of(const char* name, std::int32_t number, std::initializer_list<T> choices) {
  if (number < 0 || number >= std::ssize(choices))
    refuse(name, fmt::format("is {}, and must be from 0 to {}", number, choices.size() - 1));
  return choices.begin()[number];
}

/// Leaves the default where it is given zero.
void take_amount(const char* name, double given, double& amount) {
  if (finite(name, given) < 0) refuse(name, "is negative");
  if (given != 0) amount = given;
}

std::vector<Vec2> points_from(const float* numbers, std::int32_t count) {
  if (count < 0 || std::cmp_greater(count, limits::chain_points))
    refuse("point_count", fmt::format("must be from 0 to {}", limits::chain_points));
  const std::span<const float> all = list_from("points", numbers, 2 * count);
  std::vector<Vec2> points;
  for (std::size_t i = 0; i < all.size(); i += 2)
    points.push_back({single("a point", all[i]), single("a point", all[i + 1])});
  return points;
}

}  // namespace

void refuse(std::string_view name, std::string_view why) {
  throw InputError(fmt::format("{} {}", name, why));
}

std::string text_from(const char* name, const char* text) {
  std::string copy(&required(name, text));
  if (std::ranges::any_of(copy, [](char c) { return static_cast<unsigned char>(c) > 127; }) &&
      text_read_back(copy) != copy)
    refuse(name, "is not UTF-8");
  return copy;
}

std::string short_text(const char* name, const char* text) {
  std::string copy = text_from(name, text);
  if (copy.empty() || copy.size() > limits::id_bytes)
    refuse(name, fmt::format("must have from 1 to {} bytes", limits::id_bytes));
  return copy;
}

std::string json_from(const char* name, const char* json) {
  if (json == nullptr) return "";
  const std::string text = text_from(name, json);
  return located(fmt::format("{} is not JSON", name), [&] { return JsonDocument(text, 2).root().dump(); });
}

double finite(const char* name, double number) {
  if (!std::isfinite(number)) refuse(name, "is not finite");
  return number;
}

float single(const char* name, double number) { return static_cast<float>(finite(name, stored(number))); }

Tick tick_from(const char* name, std::int64_t tick) {
  if (tick < 0 || tick > limits::tick) refuse(name, fmt::format("is {}, and must be from 0 to 2^53", tick));
  return Tick{tick};
}

RecorderOptions options_from(const tickscope_options& given) {
  check_reserved(given);
  RecorderOptions options{.y_down = given.y_down != 0,
                          .wait_for_disk = given.wait_for_disk != 0,
                          .recorded_with = "the C recorder"};
  options.peer = {given.peer != nullptr ? short_text("peer", given.peer) : "game",
                  one_of("role", given.role, {PeerRole::server, PeerRole::client, PeerRole::peer})};
  take_amount("tick_hz", given.tick_hz, options.tick_hz);
  take_amount("units_per_meter", given.units_per_meter, options.units_per_meter);
  take_amount("keep_seconds", given.keep_seconds, options.keep_seconds);
  take_amount("close_wait_seconds", given.close_wait_seconds, options.close_wait_seconds);
  if (given.most_queued_bytes < 0) refuse("most_queued_bytes", "is negative");
  if (given.most_queued_bytes > 0) options.most_queued_bytes = given.most_queued_bytes;

  Policy& policy = options.policy;
  policy.time = one_of("rewind_time", given.rewind_time,
                       {TimeSource::view, TimeSource::full_rtt, TimeSource::half_rtt, TimeSource::none});
  take_amount("max_rewind_ms", given.max_rewind_ms, policy.max_rewind_ms);
  take_amount("history_ms", given.history_ms, policy.history_ms);
  take_amount("tolerance_ms", given.tolerance_ms, policy.tolerance_ms);
  policy.offset_ms = finite("offset_ms", given.offset_ms);
  std::istringstream parts(optional_text("parts", given.parts));
  for (std::string part; std::getline(parts >> std::ws, part, ',');) policy.parts.push_back(part);
  return options;
}

BodyDef body_from(const tickscope_body& given) {
  check_reserved(given);
  return {.name = optional_text("name", given.name),
          .kind = one_of("the body's kind", given.kind,
                         {BodyKind::dynamic, BodyKind::kinematic, BodyKind::fixed}),
          .position = {single("x", given.x), single("y", given.y)},
          .angle = single("angle", given.angle),
          .rewind = given.no_rewind == 0,
          .team = {optional_text("team", given.team)}};
}

Shape shape_from(const tickscope_shape& given) {
  check_reserved(given);
  using enum ShapeKind;
  Shape shape{
      .kind = one_of("the shape's kind", given.kind, {circle, box, polygon, edge, edge, chain, chain}),
      .size = {single("width", given.width), single("height", given.height)},
      .radius = single("radius", given.radius),
      .points = points_from(given.points, given.point_count),
      .center = {single("x", given.x), single("y", given.y)},
      .angle = single("angle", given.angle),
      .loop = given.kind == TICKSCOPE_LOOP,
      .part = optional_text("part", given.part),
      .sensor = given.sensor != 0,
      .filter = {given.category != 0 ? given.category : 1, given.mask != 0 ? given.mask : UINT32_MAX,
                 given.group}};
  // The kind is a circle unless it is set, so these catch one that was forgotten.
  if (shape.kind != box && shape.size != Vec2{}) refuse("width and height", "are for TICKSCOPE_BOX");
  if ((shape.kind == circle || shape.kind == box) && !shape.points.empty())
    refuse("points", "are not for a circle or a box");
  if (shape.radius < 0) refuse("radius", "is negative");
  if (given.kind == TICKSCOPE_CAPSULE && shape.radius == 0) refuse("a capsule", "needs a radius above 0");
  if (given.kind > TICKSCOPE_CAPSULE && shape.radius != 0) refuse("an edge or a chain", "has no radius");
  check_shape(shape);
  return shape;
}

DrawItem item_from(const tickscope_drawing& given) {
  check_reserved(given);
  using enum DrawKind;
  DrawItem item{one_of("kind", given.kind, {line, arrow, polygon, circle, text}),
                points_from(given.points, given.point_count), single("radius", given.radius),
                given.kind == TICKSCOPE_DRAW_TEXT ? text_from("text", given.text) : ""};
  if (item.radius < 0) refuse("radius", "is negative");
  if (item.kind >= circle ? item.points.size() != 1 : item.points.size() < 2)
    refuse("point_count", "must be 1 for a circle or a text, and otherwise at least 2");
  if (given.color != 0) item.color = given.color & 0xFFFFFF;
  return item;
}

FieldValues fields_from(const tickscope_field* fields, std::int32_t count) {
  FieldValues values;
  for (const tickscope_field& field : list_from("the list of fields", fields, count)) {
    auto value =
        one_of<FieldValue>("a field's kind", field.kind, {field.number, field.number != 0, std::monostate()});
    if (field.text != nullptr) value = text_from("a field's text", field.text);
    values.emplace_back(text_from("a field's name", field.name), value);
  }
  return values;
}

void check_finite(const tickscope_field* fields, std::int32_t count) {
  for (const tickscope_field& field : list_from("the list of fields", fields, count)) {
    if (field.text == nullptr && field.kind == TICKSCOPE_NUMBER && !std::isfinite(field.number))
      refuse(field.name, "is not finite, and is recorded as null");
  }
}

}  // namespace tickscope::c_api
