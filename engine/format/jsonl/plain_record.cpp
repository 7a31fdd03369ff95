#include "engine/format/jsonl/plain_record.h"

#include <simdjson.h>

#include "engine/format/json/record_json.h"

namespace tickscope {
namespace {

using simdjson::SUCCESS;
using simdjson::dom::element;

bool is_whole(double value, double most) { return value >= 0 && value <= most && value == std::floor(value); }

bool read_plain(element json, Tick& tick) {
  double number = 0;
  if (json.get(number) != SUCCESS || !is_whole(number, limits::tick)) return false;
  tick = static_cast<Tick>(static_cast<std::int64_t>(number));
  return true;
}

bool read_plain(element json, std::string& text) {
  std::string_view view;
  if (json.get(view) != SUCCESS || view.size() > limits::id_bytes) return false;
  text = view;
  return true;
}

bool read_plain(element json, Key& key) {
  key.is_string = json.is_string();
  if (key.is_string) return read_plain(json, key.text);
  std::uint64_t number = 0;
  if (json.get(number) != SUCCESS) return false;
  key.text = std::to_string(number);
  return true;
}

bool read_plain(element json, BodyId& id, IdTable& ids) {
  if (double number = 0; json.get(number) == SUCCESS && is_whole(number, UINT32_MAX)) {
    id = BodyId{ids.number_for(static_cast<std::uint32_t>(number))};
    return true;
  }
  Key key;
  if (!read_plain(json, key)) return false;
  id = BodyId{ids.number_for(key)};
  return true;
}

/// A list of some ids and then numbers, with null as NaN. Returns its length, or 0 for anything else.
std::size_t read_cells(element json, std::span<BodyId> bodies, std::span<double> numbers, IdTable& ids) {
  simdjson::dom::array items;
  if (json.get(items) != SUCCESS) return 0;
  std::size_t count = 0;
  for (const element item : items) {
    if (count == numbers.size()) return 0;
    if (count < bodies.size()) {
      if (!read_plain(item, bodies[count], ids)) return 0;
    } else if (item.get(numbers[count]) != SUCCESS) {
      if (!item.is_null()) return 0;
      numbers[count] = NAN;
    }
    ++count;
  }
  return count;
}

bool add_plain(element json, std::vector<BodyRow>& rows, IdTable& ids) {
  BodyId id{};
  std::array<double, 8> v{};
  const std::size_t count = read_cells(json, {&id, 1}, v, ids);
  if (!is_row_length(count) || !is_whole(v[7], BodyState::asleep | BodyState::no_velocity)) return false;
  rows.push_back(row_of(id, v, count));
  return true;
}

bool add_plain(element json, std::vector<Contact>& contacts, IdTable& ids) {
  std::array<BodyId, 2> pair{};
  std::array<double, 9> v{};
  if (read_cells(json, pair, v, ids) < 6) return false;
  contacts.push_back(contact_of(pair[0], pair[1], v));
  return true;
}

template <class T>
bool read_list(element json, std::vector<T>& list, IdTable& ids) {
  simdjson::dom::array items;
  if (json.get(items) != SUCCESS) return false;
  list.reserve(items.size());
  for (const element item : items) {
    if (!add_plain(item, list, ids)) return false;
  }
  return true;
}

enum class Member : std::uint8_t { type, tick, bodies, time_ms, hash, contacts, to, from, kind, key, bytes };
constexpr auto names_of(Member) {
  return std::array{"type", "tick", "bodies", "time_ms", "hash", "contacts",
                    "to",   "from", "kind",   "key",     "bytes"};
}
template <class... Members>
constexpr unsigned bits_of(Members... members) {
  return ((1U << raw(members)) | ...);
}

bool read_member(Member member, element value, PlainFrame& frame, IdTable& ids) {
  std::string_view text;
  switch (member) {
    case Member::type: return value.get(text) == SUCCESS && text == "frame";
    case Member::tick: return read_plain(value, frame.tick);
    case Member::bodies: return read_list(value, frame.rows, ids);
    case Member::time_ms: return value.get(frame.time_ms.emplace()) == SUCCESS;
    case Member::hash:
      if (value.get(text) == SUCCESS) frame.hash = parse_hash(text);
      return frame.hash.has_value();
    case Member::contacts: return read_list(value, frame.contacts, ids);
    default: return false;
  }
}

bool read_member(Member member, element value, Message& message) {
  std::string_view text;
  double number = 0;
  switch (member) {
    case Member::type:
      if (value.get(text) != SUCCESS) return false;
      message.sent = text == "send";
      return message.sent || text == "receive";
    case Member::tick: return read_plain(value, message.tick);
    case Member::time_ms: return value.get(message.time_ms.emplace()) == SUCCESS;
    case Member::to:
    case Member::from: return read_plain(value, message.peer) && !message.peer.empty();
    case Member::kind: return read_plain(value, message.kind);
    case Member::key: return read_plain(value, message.key);
    case Member::bytes:
      if (value.get(number) != SUCCESS || !is_whole(number, UINT32_MAX)) return false;
      message.bytes = static_cast<std::uint32_t>(number);
      return true;
    default: return false;
  }
}

/// The bits of the members that it has, or 0 if `take` declines any.
template <class Take>
unsigned read_members(simdjson::dom::parser& parser, std::string_view line, Take&& take) {
  simdjson::dom::object record;
  if (parser.parse(line.data(), line.size()).get(record) != SUCCESS) return 0;
  unsigned seen = 0;
  for (const simdjson::dom::key_value_pair pair : record) {
    const auto member = from_name<Member>(pair.key);
    if (!member || (seen & bits_of(*member)) != 0 || !take(*member, pair.value)) return 0;
    seen |= bits_of(*member);
  }
  return seen;
}

}  // namespace

struct PlainRecordParser::Parser {
  simdjson::dom::parser dom;
};

PlainRecordParser::PlainRecordParser() : parser_(std::make_unique<Parser>()) {}
PlainRecordParser::~PlainRecordParser() = default;

std::optional<PlainFrame> PlainRecordParser::frame(std::string_view line, IdTable& ids) {
  if (line.find("\"frame\"") == std::string_view::npos) return std::nullopt;
  PlainFrame frame;
  const unsigned seen = read_members(parser_->dom, line, [&](Member member, element value) {
    return read_member(member, value, frame, ids);
  });
  constexpr unsigned required = bits_of(Member::type, Member::tick, Member::bodies);
  return (seen & required) == required ? std::optional(std::move(frame)) : std::nullopt;
}

std::optional<Message> PlainRecordParser::message(std::string_view line) {
  if (line.find("\"kind\"") == std::string_view::npos) return std::nullopt;
  Message message;
  const unsigned seen = read_members(
      parser_->dom, line, [&](Member member, element value) { return read_member(member, value, message); });
  const unsigned required = bits_of(Member::type, Member::tick, Member::kind, Member::key,
                                    message.sent ? Member::to : Member::from);
  const bool fits = (seen & ~bits_of(Member::time_ms, Member::bytes)) == required;
  return fits ? std::optional(std::move(message)) : std::nullopt;
}

}  // namespace tickscope
