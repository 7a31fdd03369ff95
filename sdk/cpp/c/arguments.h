// Checks what a C caller gave, and makes the C++ recorder's values of it. A fault throws InputError.
#pragma once

#include "tickscope/recorder.h"
#include "tickscope/tickscope.h"

namespace tickscope::c_api {

/// `name` is the argument's, for the message.
[[noreturn]] void refuse(std::string_view name, std::string_view why);

template <class T>
const T& required(const char* name, const T* pointer) {
  if (pointer == nullptr) refuse(name, "is null");
  return *pointer;
}

template <class T>
std::span<const T> list_from(const char* name, const T* items, std::int32_t count) {
  if (count < 0) refuse(name, "has a negative count");
  if (count > 0) required(name, items);
  return {items, static_cast<std::size_t>(count)};
}

template <class Struct>
void check_reserved(const Struct& given) {
  if (std::ranges::any_of(given.reserved, [](std::int64_t word) { return word != 0; }))
    refuse("reserved", "is not zero; start from a struct that is all zero");
}

std::string text_from(const char* name, const char* text);
inline std::string optional_text(const char* name, const char* text) {
  return text != nullptr ? text_from(name, text) : "";
}
/// Of a peer or an id.
std::string short_text(const char* name, const char* text);
/// Empty for null.
std::string json_from(const char* name, const char* json);
double finite(const char* name, double number);
/// Finite as a float too.
float single(const char* name, double number);
Tick tick_from(const char* name, std::int64_t tick);

RecorderOptions options_from(const tickscope_options& given);
/// All but the id and the shapes.
BodyDef body_from(const tickscope_body& given);
Shape shape_from(const tickscope_shape& given);
DrawItem item_from(const tickscope_drawing& given);
FieldValues fields_from(const tickscope_field* fields, std::int32_t count);
/// For after they are recorded, since a game's NaN is a fault to find.
void check_finite(const tickscope_field* fields, std::int32_t count);

}  // namespace tickscope::c_api
