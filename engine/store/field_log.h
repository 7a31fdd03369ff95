// The game's own `fields` over a whole recording, to look up at any tick.
#pragma once

#include <map>

#include "engine/store/recording.h"

namespace tickscope {

class FieldLog {
 public:
  /// A body, or empty for the world.
  using Owner = std::optional<BodyId>;
  struct Setting {
    Tick tick{};
    FieldValue value;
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

  /// By name. A body has none that were set before its spawn, and none if it is not in the frame.
  std::vector<Held> at(const Frame& frame, Owner owner) const;
  /// Null if it is not set in this frame.
  const FieldValue* find(const Frame& frame, Owner owner, std::string_view name) const;
  const std::map<Owner, Histories>& all() const { return owners_; }

 private:
  static void set(History& history, Setting setting);

  std::map<Owner, Histories> owners_;
};

/// Such as `3.5`, `true`, `null` or `"lobby"`.
std::string field_text(const FieldValue& value);

}  // namespace tickscope
