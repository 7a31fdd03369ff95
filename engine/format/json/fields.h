// Reads and writes a struct from one description of its fields.
//
// A type takes part with `void describe(auto& io, std::type_identity<T>)`, which calls `io.required` or
// `io.optional` for each field. Optional fields are left out when they hold their default.
#pragma once

#include <cstring>

#include "engine/format/json/value.h"
#include "engine/format/json/writer.h"
#include "engine/model/limits.h"
#include "tickscope/model/shape.h"

namespace tickscope {

class HintCache;

/// Scenes warn of every unknown key. A recording may have keys of its own, so it warns only of `near_misses`.
struct ReadContext {
  Warnings* warnings = nullptr;
  bool near_misses = false;
  int version = 1;  ///< Of the recording.
  /// Numbers the ids of a game's log. Without it, they must be Tickscope's own numbers.
  IdTable* ids = nullptr;
  /// For a log, whose records have the same unknown keys again and again. Each warning is then given once.
  HintCache* hints = nullptr;
};

/// Notes which members of an object were asked for, to find the rest.
class Members {
 public:
  Members(JsonValue object, ReadContext context)
      : object_(object), context_(context), count_(object.member_count()) {}

  /// A member that is null counts as left out.
  [[gnu::always_inline]] std::optional<JsonValue> take(std::string_view key) {
    const std::size_t index = ask_for(key);
    if (index == count_ || object_.member(index).second.is_null()) return std::nullopt;
    return object_.member(index).second;
  }
  [[gnu::always_inline]] JsonValue take_required(std::string_view key) {
    const std::size_t index = ask_for(key);
    if (index == count_) refuse_missing(key);
    return object_.member(index).second;
  }
  /// A member that nothing has asked for, and that was likely meant to be `key`.
  std::optional<std::string_view> slip_for(std::string_view key) const;
  Extra unknown() const { return has_taken_all() ? Extra() : write_unknown(); }
  /// Gives the warnings of `unknown`, for an object that does not keep such members.
  void drop_unknown() const;
  JsonValue object() const { return object_; }
  ReadContext context() const { return context_; }

 private:
  static constexpr std::size_t flagged = 63;

  [[gnu::always_inline]] std::size_t ask_for(std::string_view key) {
    if (known_count_ < few_known_.size()) {
      few_known_[known_count_++] = key;
    } else {
      add_to_many_known(key);
    }
    const std::size_t index = object_.index_of(key);
    if (index < count_ && index < flagged) taken_ |= std::uint64_t{1} << index;
    return index;
  }
  void add_to_many_known(std::string_view key);
  std::span<const std::string_view> known() const;
  bool has_taken(std::size_t index) const;
  /// Calls `visit` with the key and the value of each member that nothing has asked for, in order.
  template <class Visit>
  void visit_unknown(const Visit& visit) const;
  bool has_taken_all() const { return count_ <= flagged && taken_ + 1 == std::uint64_t{1} << count_; }
  [[noreturn]] void refuse_missing(std::string_view key) const;
  Extra write_unknown() const;
  void warn_of(std::string_view key, JsonValue value) const;

  JsonValue object_;
  ReadContext context_;
  std::size_t count_;
  std::uint64_t taken_ = 0;  ///< A bit for each of the first `flagged` members.
  // The keys that were asked for. Most records have few, and so allocate nothing.
  std::array<std::string_view, 10> few_known_;
  std::size_t known_count_ = 0;
  std::vector<std::string_view> many_known_;
};

inline void read(JsonValue json, bool& out, ReadContext) { out = json.boolean(); }
inline void read(JsonValue json, float& out, ReadContext) { out = json.single(); }
inline void read(JsonValue json, double& out, ReadContext) { out = json.number(); }
inline void read(JsonValue json, std::string& out, ReadContext) { out = json.text(); }
inline void read(JsonValue json, std::uint64_t& out, ReadContext) { out = json.unsigned_integer(); }
inline void read(JsonValue json, std::uint32_t& out, ReadContext) { out = json.integer(0, UINT32_MAX); }
inline void read(JsonValue json, std::int32_t& out, ReadContext) {
  out = static_cast<std::int32_t>(json.integer(INT32_MIN, INT32_MAX));
}
inline void read(JsonValue json, Tick& out, ReadContext) { out = Tick{json.integer(0, limits::tick)}; }
inline void read(JsonValue json, std::int64_t& out, ReadContext) {
  out = json.integer(-limits::tick, limits::tick);
}
inline void read(JsonValue json, Key& out, ReadContext) { out = json.key(); }
void read(JsonValue json, Vec2& out, ReadContext context);
std::uint32_t read_id(JsonValue json, ReadContext context);

template <class Enum>
  requires std::is_enum_v<Enum>
void read(JsonValue json, Enum& out, ReadContext context) {
  if constexpr (NamedEnum<Enum>) {
    const auto value = json.is_text() ? from_name<Enum>(json.text()) : std::nullopt;
    if (!value) json.expected(("one of " + all_names<Enum>()).c_str());
    out = *value;
  } else {
    out = static_cast<Enum>(read_id(json, context));
  }
}

template <class T>
void read(JsonValue json, std::array<T, 2>& out, ReadContext context) {
  if (!json.is_array() || json.size() != 2) json.expected("a list of two");
  for (std::size_t i = 0; i < 2; ++i) read(json[i], out[i], context);
}

template <class T>
void read(JsonValue json, std::vector<T>& out, ReadContext context) {
  out.clear();
  out.reserve(json.size());
  for (std::size_t i = 0; i < json.size(); ++i) read(json[i], out.emplace_back(), context);
}

template <class T>
void read(JsonValue json, std::optional<T>& out, ReadContext context) {
  if (!json.is_null()) read(json, out.emplace(), context);
}

template <class T>
T read_as(JsonValue json, ReadContext context = {}) {
  T value{};
  read(json, value, context);
  return value;
}

template <class T>
  requires requires(JsonWriter& out, const T& value) { out.value(value); }
void write(JsonWriter& out, const T& value) {
  out.value(value);
}

template <class T>
void write_list(JsonWriter& out, const T& items) {
  out.begin_array();
  for (const auto& item : items) write(out, item);
  out.end_array();
}

template <class T>
void write(JsonWriter& out, const std::array<T, 2>& items) {
  write_list(out, items);
}

template <class T>
void write(JsonWriter& out, const std::vector<T>& items) {
  write_list(out, items);
}

template <class T>
void write(JsonWriter& out, const std::optional<T>& maybe) {
  if (maybe) {
    write(out, *maybe);
  } else {
    out.null();
  }
}

template <class T>
class FieldReader {
 public:
  FieldReader(Members& members, T& target) : members_(&members), target_(&target) {}

  template <class Field>
  [[gnu::always_inline]] void required(std::string_view key, Field T::* field) {
    read(members_->take_required(key), target_->*field, members_->context());
  }
  template <class Field>
  [[gnu::always_inline]] void optional(std::string_view key, Field T::* field) {
    if (const auto json = members_->take(key)) read(*json, target_->*field, members_->context());
  }
  /// Optional to read, and always written.
  template <class Field>
  void usual(std::string_view key, Field T::* field) {
    optional(key, field);
  }
  /// Optional. It may be negative, as -1 for "all" is, and whatever JavaScript's ~ makes.
  template <class Field>
  void bits(std::string_view key, Field T::* field) {
    if (const auto json = members_->take(key))
      target_->*field = static_cast<std::uint32_t>(json->integer(INT32_MIN, UINT32_MAX));
  }

 private:
  Members* members_;
  T* target_;
};

template <class T>
class FieldWriter {
 public:
  FieldWriter(JsonWriter& out, const T& source) : out_(&out), source_(&source) {}

  template <class Field>
  [[gnu::always_inline]] void required(std::string_view key, Field T::* field) {
    write(out_->key(key), source_->*field);
  }
  template <class Field>
  [[gnu::always_inline]] void optional(std::string_view key, Field T::* field) {
    if (!same(source_->*field, defaults_.*field)) required(key, field);
  }
  template <class Field>
  void usual(std::string_view key, Field T::* field) {
    required(key, field);
  }
  template <class Field>
  void bits(std::string_view key, Field T::* field) {
    optional(key, field);
  }

 private:
  template <class Field>
  static bool same(const Field& a, const Field& b) {
    return a == b;
  }
  // -0 must be written: it changes the state hash.
  static bool same(float a, float b) { return a == b && std::signbit(a) == std::signbit(b); }
  static bool same(Vec2 a, Vec2 b) { return same(a.x, b.x) && same(a.y, b.y); }

  JsonWriter* out_;
  const T* source_;
  T defaults_{};
};

/// Reads the described fields, and keeps whatever neither they nor earlier `take`s asked for.
template <class T>
void read_fields(Members& members, T& out) {
  FieldReader<T> reader(members, out);
  describe(reader, std::type_identity<T>{});
  out.extra = members.unknown();
}

template <class T>
void write_fields(JsonWriter& out, const T& value) {
  FieldWriter<T> writer(out, value);
  describe(writer, std::type_identity<T>{});
  out.verbatim(value.extra);
}

template <class T>
void read_object(JsonValue json, T& out, ReadContext context) {
  Members members(json, context);
  read_fields(members, out);
}

template <class T>
void write_object(JsonWriter& out, const T& value) {
  write_fields(out.begin_object(), value);
  out.end_object();
}

/// Runs a check that throws InputError, and puts the value's path in front of its message.
template <class Check>
void check_at(JsonValue json, Check&& check) {
  try {
    check();
  } catch (const InputError& error) {
    json.fail(error.what());
  }
}

/// Refuses a `version` that is newer than this build's.
int read_version(Members& members, const char* what, int newest);

}  // namespace tickscope
