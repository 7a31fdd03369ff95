#include "engine/format/jsonl/plain_frame.h"

#include <simdjson.h>

#include "engine/format/json/record_json.h"

namespace tickscope {
namespace {

using simdjson::SUCCESS;
using simdjson::dom::element;

bool is_whole(double value, double most) { return value >= 0 && value <= most && value == std::floor(value); }

/// Null is NaN. Returns the count, or 0 for anything but a list of numbers that fits.
std::size_t read_numbers(element json, std::span<double> into) {
  simdjson::dom::array items;
  if (json.get(items) != SUCCESS) return 0;
  std::size_t count = 0;
  for (const element item : items) {
    if (count == into.size()) return 0;
    if (item.get(into[count]) != SUCCESS) {
      if (!item.is_null()) return 0;
      into[count] = NAN;
    }
    ++count;
  }
  return count;
}

bool add_row(element json, std::vector<BodyRow>& rows) {
  std::array<double, 8> v{};
  const std::size_t count = read_numbers(json, v);
  if ((count != 4 && count < 7) || !is_whole(v[0], UINT32_MAX) ||
      !is_whole(v[7], BodyState::asleep | BodyState::no_velocity))
    return false;
  rows.push_back(row_of(v, count));
  return true;
}

bool add_contact(element json, std::vector<Contact>& contacts) {
  std::array<double, 9> v{};
  if (read_numbers(json, v) < 6 || !is_whole(v[0], UINT32_MAX) || !is_whole(v[1], UINT32_MAX)) return false;
  contacts.push_back(contact_of(v));
  return true;
}

template <class T>
bool read_list(element json, std::vector<T>& list, bool (*add)(element, std::vector<T>&)) {
  simdjson::dom::array items;
  if (json.get(items) != SUCCESS) return false;
  list.reserve(items.size());
  for (const element item : items) {
    if (!add(item, list)) return false;
  }
  return true;
}

enum class Key : std::uint8_t { type, tick, bodies, time_ms, hash, contacts };
constexpr auto names_of(Key) { return std::array{"type", "tick", "bodies", "time_ms", "hash", "contacts"}; }
constexpr unsigned bit_of(Key key) { return 1U << raw(key); }

bool read_member(Key key, element value, PlainFrame& frame) {
  std::string_view text;
  double number = 0;
  switch (key) {
    case Key::type: return value.get(text) == SUCCESS && text == "frame";
    case Key::tick:
      if (value.get(number) != SUCCESS || !is_whole(number, limits::tick)) return false;
      frame.tick = static_cast<Tick>(static_cast<std::int64_t>(number));
      return true;
    case Key::bodies: return read_list(value, frame.rows, add_row);
    case Key::time_ms: return value.get(frame.time_ms.emplace()) == SUCCESS;
    case Key::hash:
      if (value.get(text) == SUCCESS) frame.hash = parse_hash(text);
      return frame.hash.has_value();
    case Key::contacts: return read_list(value, frame.contacts, add_contact);
  }
  return false;
}

}  // namespace

struct PlainFrameParser::Parser {
  simdjson::dom::parser dom;
};

PlainFrameParser::PlainFrameParser() : parser_(std::make_unique<Parser>()) {}
PlainFrameParser::~PlainFrameParser() = default;

std::optional<PlainFrame> PlainFrameParser::parse(std::string_view line) {
  simdjson::dom::object record;
  if (line.find("\"frame\"") == std::string_view::npos ||
      parser_->dom.parse(line.data(), line.size()).get(record) != SUCCESS)
    return std::nullopt;
  PlainFrame frame;
  unsigned seen = 0;
  for (const simdjson::dom::key_value_pair member : record) {
    const auto key = from_name<Key>(member.key);
    if (!key || (seen & bit_of(*key)) != 0 || !read_member(*key, member.value, frame)) return std::nullopt;
    seen |= bit_of(*key);
  }
  constexpr unsigned required = bit_of(Key::type) | bit_of(Key::tick) | bit_of(Key::bodies);
  return (seen & required) == required ? std::optional(std::move(frame)) : std::nullopt;
}

}  // namespace tickscope
