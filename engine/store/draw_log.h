// Finds the game's own `draw` records that show at a tick. They stay in the file, and are read as needed.
#pragma once

#include <map>

#include "engine/store/recording.h"

namespace tickscope {

using LayerNames = std::set<std::string>;

/// Its size has a bound, however much the game draws. Like a Recording, one object serves one thread.
class DrawLog {
 public:
  /// Beyond this many items at one tick, the oldest drawings are left out.
  static constexpr std::size_t most_items = 50'000;
  /// Layers beyond this many are drawn, but not listed.
  static constexpr std::size_t most_layers = 200;

  /// Give them in order of tick.
  void add(const Drawing& drawing);
  /// Adds a log of later ticks.
  void append(DrawLog later);
  /// Reads the notes up to and including `last`.
  static DrawLog of(const Recording& recording, Tick last, Progress* progress = nullptr);

  const LayerNames& layers() const { return layers_; }
  /// Oldest first, and valid until the next call. The recording must be the one that it was made from.
  std::vector<const Drawing*> at(const Recording& recording, Tick tick, const LayerNames& hidden = {}) const;
  /// How many drawings it holds in memory.
  std::size_t held() const;

 private:
  /// The drawings that start in a run of ticks.
  struct Span {
    TickRange starts;
    Tick end{};  ///< The first tick at which none of them shows.
    std::size_t count = 0;
    bool operator==(const Span&) const = default;
  };
  struct Loaded {
    Span span;
    bool only_lasting = false;
    std::vector<Drawing> drawings{};
  };

  void add(const Span& span);
  std::shared_ptr<const Loaded> load(const Recording& recording, const Span& span, Tick tick) const;

  LayerNames layers_;
  std::vector<Span> spans_;
  std::int64_t span_ticks_ = 32;
  mutable std::map<Tick, std::shared_ptr<const Loaded>> cache_;  ///< By their first start.
};

/// For names that a user typed. Throws InputError, listing the layers, for one that the recording lacks.
LayerNames layers_named(const Recording& recording, const std::vector<std::string>& names);

}  // namespace tickscope
