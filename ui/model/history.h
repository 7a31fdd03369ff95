// What the user has done to a document, for undo and redo.
#pragma once

#include <functional>
#include <memory>

#include "ui/model/services.h"

namespace tickscope::ui {

/// Something that has been done. Whoever does it defines how it is taken back.
class Change {
 public:
  Change() = default;
  Change(const Change&) = delete;
  Change& operator=(const Change&) = delete;
  virtual ~Change() = default;

  /// Such as "deleting the mark at tick 40".
  virtual std::string description() const = 0;
  /// What more the user should know once it is undone, as a sentence. Usually empty.
  virtual std::string after_undo() const { return {}; }
  virtual void undo() = 0;
  virtual void redo() = 0;
  /// Takes in the change that came next, so that one undo takes back both. False if it cannot.
  virtual bool absorb(const Change& /*next*/) { return false; }
  /// True once it can no longer be undone or redone.
  virtual bool has_lapsed() const { return false; }
};

class History {
 public:
  explicit History(Services& services) : services_(&services) {}

  /// Nothing can be redone after it. The last change may absorb it, unless that has been sealed.
  void add(std::unique_ptr<Change> change);
  /// Calls `set` with `after` now and at each redo, and with `before` at each undo.
  template <class State>
  void change(std::string description, State before, State after,
              const std::function<void(const std::type_identity_t<State>&)>& set) {
    set(after);
    add(
        std::move(description), [set, before = std::move(before)] { set(before); },
        [set, after = std::move(after)] { set(after); });
  }
  void seal() { sealed_ = true; }
  void forget_undone() { undone_.clear(); }
  void forget_lapsed();

  bool can_undo() const { return !done_.empty(); }
  bool can_redo() const { return !undone_.empty(); }
  /// What each would take back or do again. Empty if there is nothing.
  std::string next_undo() const { return can_undo() ? done_.back()->description() : ""; }
  std::string next_redo() const { return can_redo() ? undone_.back()->description() : ""; }
  /// Each tells the user what it did, or why it could not.
  void undo();
  void redo();

 private:
  using Changes = std::vector<std::unique_ptr<Change>>;
  void add(std::string description, std::function<void()> undo, std::function<void()> redo);
  Change& move_last(Changes& from, Changes& to);

  Services* services_;
  Changes done_, undone_;
  bool sealed_ = true;
};

}  // namespace tickscope::ui
