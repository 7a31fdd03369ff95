// Compares the fields and values of two recordings, in step with their frames.
#pragma once

#include "engine/analysis/diff/diff.h"
#include "engine/store/field_log.h"

namespace tickscope {

/// It holds only each field's latest value. It refers to the pairing's recordings, and to the options.
class FieldDiff {
 public:
  /// With `only_shared`, a field that is not set in both is passed over.
  FieldDiff(const Pairing& pairing, const DiffOptions& options, bool only_shared);

  /// Give it the moments in order. The world's come first, then each body's, by name. The difference has its
  /// body as A numbers it, and no tick.
  std::optional<Difference> at(const Instant& a, const Instant& b);
  /// Whether any two have agreed without being equal.
  bool passed_unequal() const { return passed_unequal_; }

 private:
  struct Name {
    FieldLog::Owner owner;
    std::string text;
    bool is_value = false;  ///< From a `value` record.
    bool operator<(const Name& other) const {
      return std::tie(owner, text, is_value) < std::tie(other.owner, other.text, other.is_value);
    }
  };

  /// One recording's fields up to a tick. Names have their owners as A numbers them.
  class Cursor {
   public:
    Cursor(const Recording& recording, const IdTable& ids_of_a);
    /// Adds the names that may have changed to `touched`.
    void advance(const Frame& frame, std::set<Name>& touched);
    /// The frame is the last that it was advanced to.
    FieldValue value(const Frame& frame, const Name& name) const;

   private:
    const IdTable* ids_;
    const IdTable* ids_of_a_;
    tickrec::NoteReader notes_;
    std::map<Name, std::pair<Tick, FieldValue>> latest_;
    LayoutRef layout_;
    Tick tick_{};
  };

  bool agree(const FieldValue& a, const FieldValue& b) const;

  const DiffOptions* options_;
  bool only_shared_;
  bool passed_unequal_ = false;
  std::array<Cursor, 2> now_;
  std::array<Cursor, 2> next_;  ///< For a moment between two ticks.
};

}  // namespace tickscope
