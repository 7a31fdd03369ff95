// What the user has done to a document, for undo and redo.
#pragma once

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
};

class History {
 public:
  explicit History(Services& services) : services_(&services) {}

  /// Nothing can be redone after it. The last change may absorb it, unless that has been sealed.
  void add(std::unique_ptr<Change> change);
  void seal() { sealed_ = true; }
  void forget_undone() { undone_.clear(); }

  bool can_undo() const { return !done_.empty(); }
  bool can_redo() const { return !undone_.empty(); }
  /// Each tells the user what it did, or why it could not.
  void undo();
  void redo();

 private:
  using Changes = std::vector<std::unique_ptr<Change>>;
  Change& move_last(Changes& from, Changes& to);

  Services* services_;
  Changes done_, undone_;
  bool sealed_ = true;
};

}  // namespace tickscope::ui
