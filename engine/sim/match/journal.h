// What each process of a simulated match has to log, with the simulation's own ticks and times.
#pragma once

#include "tickscope/model/frame.h"
#include "tickscope/model/note.h"

namespace tickscope {

class Journal {
 public:
  /// A peer is a place in `names`. The clients follow the server, in the order of `Game::players`.
  static constexpr std::size_t server = 0;
  static constexpr std::size_t client(std::size_t seat) { return seat + 1; }

  explicit Journal(std::vector<std::string> names)
      : names_(std::move(names)), notes_(names_.size()), contacts_(names_.size()) {}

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
  /// One that the game's own code found, for the peer's next frame. It replaces an earlier one of its pair.
  void add_contact(std::size_t peer, const Contact& contact) {
    std::erase_if(contacts_[peer],
                  [&](const Contact& old) { return old.a == contact.a && old.b == contact.b; });
    contacts_[peer].push_back(contact);
  }

  std::vector<Note> take(std::size_t peer) { return std::exchange(notes_[peer], {}); }
  std::vector<Contact> take_contacts(std::size_t peer) { return std::exchange(contacts_[peer], {}); }

 private:
  std::vector<std::string> names_;
  std::vector<std::vector<Note>> notes_;
  std::vector<std::vector<Contact>> contacts_;
};

}  // namespace tickscope
