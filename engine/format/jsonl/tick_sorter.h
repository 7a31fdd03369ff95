// Holds back the latest ticks of a log whose records do not come in order of tick: one with rollbacks, or
// with records that were written late. It hands on each tick once nothing more can come for it.
#pragma once

#include <functional>
#include <map>

#include "engine/format/json/fields.h"
#include "tickscope/model/note.h"

namespace tickscope {

class TickSorter {
 public:
  struct Output {
    /// A record of the last pass over its tick, as text.
    std::function<void(std::string_view, std::size_t line)> record;
    std::function<void(Note&&, std::size_t line)> note;
  };

  TickSorter(ReadContext context, Output output) : context_(context), output_(std::move(output)) {}

  /// Any record but a header or an end. Call `settle_old` after each.
  void add(JsonValue record, Tick tick, std::size_t line);
  /// How far the current pass has come.
  std::optional<Tick> reached() const { return reached_; }
  /// The ticks before this one have been handed on.
  Tick settled() const { return settled_; }
  /// The first tick that a rollback may still go back to, by the log's own word.
  Tick confirmed() const { return confirmed_; }

  void settle_before(Tick tick);
  /// Hands on what is too far back, or too much, to hold.
  void settle_old();

 private:
  /// What becomes of a record when its tick is passed over again.
  enum class Fate : std::uint8_t {
    undone,
    stays,     ///< It has left the game, as a message has.
    replaced,  ///< Only if the later pass has its like.
  };
  struct Held {
    std::size_t line = 0;
    std::uint32_t pass = 0;
    Fate fate = Fate::undone;
    std::string like;  ///< Equal for records that replace each other.
    std::string text;
    std::unique_ptr<Note> note;  ///< In place of the text, for a record that stays.
    std::size_t note_bytes = 0;  ///< About what its texts take.
    std::optional<double> frame_ms;
    bool before_its_pass = false;  ///< It came late, for a tick that its pass did not go back to.

    std::size_t bytes() const { return sizeof(Held) + sizeof(Note) + text.size() + note_bytes; }
  };

  static Fate fate_of(std::string_view type);
  void see_frame(JsonValue record, Tick tick);
  void settle(Tick tick, std::vector<Held>& records);
  PassRecord set_aside(Tick tick, Held& held, bool stands) const;

  ReadContext context_;
  Output output_;
  std::map<Tick, std::vector<Held>> held_;
  std::size_t held_bytes_ = 0;
  std::optional<Tick> reached_;
  Tick settled_{};
  Tick confirmed_{};
  std::uint32_t pass_ = 0;
  Tick pass_start_{};
  std::uint32_t frame_pass_ = 0;  ///< The last pass over the next tick to be settled.
  std::optional<double> latest_frame_ms_;
  /// Those that are not yet settled. No rollback undoes one, since it cannot bring back the gap's messages.
  std::vector<TickRange> gaps_;
  bool in_gap_ = false;
};

/// Whether a record of this type may come after those of a later tick.
bool may_be_late(std::string_view type);

}  // namespace tickscope
