// The fields that a log holds so far, so that only changes need be written, and all can be written again.
#pragma once

#include <deque>
#include <map>

#include "tickscope/model/frame.h"
#include "tickscope/model/note.h"

namespace tickscope::recording {

class FieldTable {
 public:
  explicit FieldTable(bool may_go_back) : may_go_back_(may_go_back) {}

  /// Call with each frame. It forgets the fields of bodies that have despawned.
  void see(const Frame& frame);
  /// Takes in the values, and removes from `fields` those that it had. Its body must be in the last frame.
  void set(Fields& fields);
  /// Undoes the later ticks. False if it no longer knows all that they changed.
  bool go_back(Tick tick);
  /// Puts all that it holds in place of the fields among `notes`.
  void restate(Tick tick, std::vector<Note>& notes) const;

 private:
  using Owner = std::optional<BodyId>;
  struct Held {
    Tick born{};
    std::map<std::string, FieldValue> values;
  };
  struct Undo {
    Tick tick{};
    Owner owner;
    std::string name;
    std::optional<FieldValue> value;
  };
  void remember(Undo undo);

  bool may_go_back_;
  std::map<Owner, Held> held_;
  LayoutRef layout_ = Frame::empty_layout();
  std::deque<Undo> undo_;
  Tick forgotten_{};  ///< The latest tick whose changes cannot all be undone.
  std::optional<Tick> went_back_to_;
};

}  // namespace tickscope::recording
