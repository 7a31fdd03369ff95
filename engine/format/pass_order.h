// Puts the lines of a rollback game's log back in the order of its passes. A recording has them by tick.
#pragma once

#include <map>

#include "tickscope/model/note.h"

namespace tickscope {

class PassOrder {
 public:
  /// Call before the lines of each tick. It appends to `out` those that no longer wait.
  void reach(Tick tick, std::string& out);
  /// Where the note's line goes: `out`, or the lines that wait.
  std::string& place_for(const Note& note, std::string& out);
  /// The same for the frame's lines.
  std::string& place_for_frame(std::string& out) { return place(frame_pass_, out); }
  void finish(std::string& out);

 private:
  struct Waiting {
    std::optional<Tick> previous_end;  ///< Known once its rollback has come.
    std::string lines;
  };
  std::string& place(std::uint32_t pass, std::string& out) {
    return pass <= written_pass_ ? out : waiting_[pass].lines;
  }

  std::uint32_t written_pass_ = 0;  ///< Its lines go straight out.
  std::uint32_t frame_pass_ = 0;
  std::uint32_t highest_pass_ = 0;
  std::map<std::uint32_t, Waiting> waiting_;
};

}  // namespace tickscope
