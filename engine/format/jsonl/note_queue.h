// Holds a tick's notes until its frame is whole. A flood of them goes to a temporary file.
#pragma once

#include <functional>

#include "engine/platform/file.h"
#include "tickscope/model/note.h"

namespace tickscope {

class NoteQueue {
 public:
  explicit NoteQueue(int version) : version_(version) {}

  void push(Note&& note, std::size_t line);
  bool empty() const { return held_.empty() && !spilled_; }
  /// Gives each note with its line, in order, and empties the queue.
  void drain(const std::function<void(const Note&, std::size_t)>& take);

 private:
  int version_;
  std::vector<std::pair<Note, std::size_t>> held_;
  std::shared_ptr<File> spilled_;  ///< Those before `held_`, each as its line's number and then its record.
};

}  // namespace tickscope
