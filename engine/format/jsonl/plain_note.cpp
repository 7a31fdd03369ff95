#include "engine/format/jsonl/plain_note.h"

#include "engine/model/limits.h"

namespace tickscope {
namespace {

bool read_plain(JsonValue json, Tick& tick) {
  if (!json.is_natural_below(limits::tick)) return false;
  tick = Tick{json.integer(0, limits::tick)};
  return true;
}

bool read_plain(JsonValue json, std::string& text) {
  if (!json.is_text() || json.text().size() > limits::id_bytes) return false;
  text = json.text();
  return true;
}

bool read_plain(JsonValue json, Key& key) {
  key.is_string = json.is_text();
  if (key.is_string) return read_plain(json, key.text);
  if (!json.is_natural_below(UINT64_MAX)) return false;
  key.text = std::to_string(json.unsigned_integer());
  return true;
}

[[gnu::flatten]] bool read_plain(JsonValue object, NamedValue& named) {
  if (object.member_count() != 4) return false;
  named.extra.clear();
  for (std::size_t i = 0; i < 4; ++i) {
    const JsonValue json = object.member(i).second;
    switch (object.key_word(i)) {
      case word_of("type"): break;
      case word_of("tick"):
        if (!read_plain(json, named.tick)) return false;
        break;
      case word_of("name"):
        if (!read_plain(json, named.name)) return false;
        break;
      case word_of("value"):
        if (!json.is_number()) return false;
        named.value = json.number();
        break;
      default: return false;
    }
  }
  return true;
}

bool read_member(std::uint64_t key, JsonValue json, Message& message) {
  switch (key) {
    case word_of("type"): return true;
    case word_of("tick"): return read_plain(json, message.tick);
    case word_of("to"): return message.sent && read_plain(json, message.peer);
    case word_of("from"): return !message.sent && read_plain(json, message.peer);
    case word_of("kind"): return read_plain(json, message.kind);
    case word_of("key"): return read_plain(json, message.key);
    case word_of("time_ms"):
      if (json.is_number()) message.time_ms = json.number();
      return message.time_ms.has_value();
    case word_of("bytes"):
      if (json.is_natural_below(UINT32_MAX)) message.bytes = json.integer(0, UINT32_MAX);
      return message.bytes.has_value();
    default: return false;
  }
}

[[gnu::flatten]] bool read_plain(JsonValue object, Message& message) {
  message.time_ms.reset();
  message.bytes.reset();
  message.extra.clear();
  const std::size_t count = object.member_count();
  for (std::size_t i = 0; i < count; ++i) {
    if (!read_member(object.key_word(i), object.member(i).second, message)) return false;
  }
  // No key is there twice, so the count tells whether the five that are required all are.
  return count == 5U + (message.time_ms ? 1 : 0) + (message.bytes ? 1 : 0) && !message.peer.empty();
}

template <class Record>
Record& reused_as(Note& note) {
  auto* held = std::get_if<Record>(&note);
  return held != nullptr ? *held : note.emplace<Record>();
}

}  // namespace

bool read_plain_note(JsonValue object, int version, Note& note) {
  const auto type = object.find("type");
  const std::uint64_t word = type && type->is_text() ? word_of(type->text()) : 0;
  if (word == word_of("value")) return read_plain(object, reused_as<NamedValue>(note));
  if (version < 2 || (word != word_of("send") && word != word_of("receive"))) return false;
  auto& message = reused_as<Message>(note);
  message.sent = word == word_of("send");
  return read_plain(object, message);
}

}  // namespace tickscope
