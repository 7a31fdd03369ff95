// What each process of a simulated match has to log, with the simulation's own ticks and times.
#pragma once

#include "tickscope/model/note.h"

namespace tickscope {

class Journal {
 public:
  /// A peer is a place in `names`. The clients follow the server, in the order of `Game::players`.
  static constexpr std::size_t server = 0;
  static constexpr std::size_t client(std::size_t seat) { return seat + 1; }

  explicit Journal(std::vector<std::string> names) : names_(std::move(names)), notes_(names_.size()) {}

  const std::vector<std::string>& names() const { return names_; }

  /// Each peer's notes must come in order of tick.
  void add(std::size_t peer, Note note) { notes_[peer].push_back(std::move(note)); }
  /// These fill in the message's direction and its other end.
  void add_send(std::size_t from, std::size_t to, Message message) {
    message.sent = true;
    message.peer = names_[to];
    add(from, std::move(message));
  }
  void add_receive(std::size_t from, std::size_t to, Message message) {
    message.sent = false;
    message.peer = names_[from];
    add(to, std::move(message));
  }

  std::vector<Note> take(std::size_t peer) { return std::exchange(notes_[peer], {}); }

 private:
  std::vector<std::string> names_;
  std::vector<std::vector<Note>> notes_;
};

}  // namespace tickscope
