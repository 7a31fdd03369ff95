#include "engine/format/jsonl/plain_note.h"

#include "engine/model/limits.h"

namespace tickscope {
namespace {

using simdjson::SUCCESS;
using Element = simdjson::dom::element;

bool read_plain(Element json, Tick& tick) {
  std::int64_t number = 0;
  if (json.get(number) != SUCCESS || number < 0 || number >= limits::tick) return false;
  tick = Tick{number};
  return true;
}

bool read_plain(Element json, std::string& text) {
  std::string_view view;
  if (json.get(view) != SUCCESS || view.size() > limits::id_bytes) return false;
  text = view;
  return true;
}

bool read_plain(Element json, Key& key) {
  key.is_string = json.is_string();
  if (key.is_string) return read_plain(json, key.text);
  std::uint64_t number = 0;
  if (json.get(number) != SUCCESS) return false;
  key.text = std::to_string(number);
  return true;
}

// Each member has a bit, so that one that is missing or is there twice shows. A fault gives 0.
constexpr unsigned bit_if(bool good, int place) { return good ? 1U << place : 0; }

unsigned read_member(std::string_view key, Element json, NamedValue& named) {
  if (key == "type") return 1;
  if (key == "tick") return bit_if(read_plain(json, named.tick), 1);
  if (key == "name") return bit_if(read_plain(json, named.name), 2);
  return bit_if(key == "value" && json.get(named.value) == SUCCESS, 3);
}

unsigned read_member(std::string_view key, Element json, Message& message) {
  if (key == "type") return 1;
  if (key == "tick") return bit_if(read_plain(json, message.tick), 1);
  if (message.sent ? key == "to" : key == "from")
    return bit_if(read_plain(json, message.peer) && !message.peer.empty(), 2);
  if (key == "kind") return bit_if(read_plain(json, message.kind), 3);
  if (key == "key") return bit_if(read_plain(json, message.key), 4);
  if (key == "time_ms") return bit_if(json.get(message.time_ms.emplace()) == SUCCESS, 5);
  std::uint64_t bytes = 0;
  if (key != "bytes" || json.get(bytes) != SUCCESS || bytes >= UINT32_MAX) return 0;
  message.bytes = bytes;
  return bit_if(true, 6);
}

template <class Record>
bool read_members(simdjson::dom::object object, Record& record, int required_count) {
  record.extra.clear();
  unsigned seen = 0;
  for (const auto& [key, value] : object) {
    const unsigned bit = read_member(key, value, record);
    if (bit == 0 || (seen & bit) != 0) return false;
    seen |= bit;
  }
  const unsigned required = (1U << required_count) - 1;
  return (seen & required) == required;
}

template <class Record>
Record& reused_as(Note& note) {
  auto* held = std::get_if<Record>(&note);
  return held != nullptr ? *held : note.emplace<Record>();
}

}  // namespace

[[gnu::flatten]] bool read_plain_note(simdjson::dom::element record, int version, Note& note) {
  simdjson::dom::object object;
  std::string_view type;
  if (record.get(object) != SUCCESS || object["type"].get(type) != SUCCESS) return false;
  if (type == "value") return read_members(object, reused_as<NamedValue>(note), 4);
  if (version < 2 || (type != "send" && type != "receive")) return false;
  auto& message = reused_as<Message>(note);
  message.sent = type == "send";
  message.time_ms.reset();
  message.bytes.reset();
  return read_members(object, message, 5);
}

}  // namespace tickscope
