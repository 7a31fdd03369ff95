// The game's own `fields` over a whole recording, to look up at any tick.
#pragma once

#include <map>

#include "engine/store/recording.h"

namespace tickscope {

class FieldLog {
 public:
  /// A body, or empty for the world.
  using Owner = std::optional<BodyId>;
  /// A game may set every field at every tick, so one stands for a run of ticks that each set the same value.
  struct Setting {
    Tick tick{};
    Tick last{};
    FieldValue value{};
    std::size_t changed = 0;  ///< The index of the first of the equal settings that end with this one.
  };
  /// In order of tick, with at most one for each.
  using History = std::vector<Setting>;
  using Histories = std::map<std::string, History, std::less<>>;

  /// A field as it stands in one frame. It refers to the log.
  struct Held {
    std::string_view name;
    const FieldValue* value = nullptr;
    Tick since{};                          ///< When it took this value.
    const FieldValue* previous = nullptr;  ///< Null if it has had no other since its body's spawn.
  };

  /// Give them in order of tick.
  void add(const Fields& fields);
  /// Adds a log of later ticks.
  void append(FieldLog later);
  /// Reads the notes up to and including `last`.
  static FieldLog of(const Recording& recording, Tick last, Progress* progress = nullptr);

  /// Adds what a note sets of one name. A `value` record counts as a field of the world.
  void add_named(const Note& note, std::string_view name);

  /// By name. A body has none that were set before its spawn, and none if it is not in the frame.
  std::vector<Held> at(const Frame& frame, Owner owner) const;
  /// Null if it is not set in this frame.
  const FieldValue* find(const Frame& frame, Owner owner, std::string_view name) const;
  const std::map<Owner, Histories>& all() const { return owners_; }
  /// Null if it is never set.
  const History* history_of(Owner owner, std::string_view name) const;

 private:
  static void set(History& history, Setting setting);

  std::map<Owner, Histories> owners_;
};

/// A `value` record's number, or null for none.
FieldValue field_of(const NamedValue& named);
/// Such as `3.5`, `true`, `null` or `"lobby"`.
std::string field_text(const FieldValue& value);

}  // namespace tickscope
