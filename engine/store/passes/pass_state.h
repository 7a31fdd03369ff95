// The world as one pass left it at one tick: its poses, its fields and its hash.
#pragma once

#include "engine/format/jsonl/state_record.h"

namespace tickscope {

/// The fields of the world or of one body.
class FieldSet {
 public:
  struct Entry {
    std::string name;
    FieldValue value;
  };

  void set(const std::string& name, FieldValue value);
  /// Null if it has never been set.
  const FieldValue* find(std::string_view name) const;
  /// By name.
  const std::vector<Entry>& entries() const { return entries_; }
  /// Equal for equal sets, so that those need not be gone through.
  std::uint64_t digest() const { return digest_; }

 private:
  std::vector<Entry> entries_;
  std::uint64_t digest_ = 0;
};

/// A copy shares the fields until either changes them.
class PassState {
 public:
  /// Of the body in this slot of the frame, or of the world.
  const FieldSet& fields(std::optional<std::size_t> slot) const {
    const FieldSet* set = !slot ? world_.get() : bodies_.empty() ? nullptr : bodies_[*slot].get();
    return set != nullptr ? *set : no_fields;
  }
  /// Passes over those of a body that is not in the frame.
  void set(const Fields& fields);

  /// Moves on to a frame of the recording. A body that has spawned again loses its fields.
  void take_frame(Frame next);
  /// Moves on to a tick with nothing changed, for the records of a pass that the recording's frames leave
  /// out.
  void begin(Tick tick);
  /// Those records are not checked when a log is read. So one that names an absent body is passed over,
  /// but for a row, which brings its body into being.
  void apply(std::vector<Change> changes, const std::vector<FrameRows>& frames);

  Frame frame;
  std::optional<std::string> hash;
  /// Whether the log shows a frame at this tick. The last pass has lost the difference between a frame that
  /// was left out and one in which nothing moved, so there it takes a time, a hash or a change.
  bool has_frame = false;
  bool has_fields = false;  ///< Whether any were set at this tick.
  /// The latest tick that was lost to damage. A field that has not been set since is unknown.
  std::optional<Tick> damaged;

 private:
  using SharedFields = std::shared_ptr<FieldSet>;

  static inline const FieldSet no_fields;

  void follow_layout(const Layout& before, Tick spawned_after);

  SharedFields world_;
  std::vector<SharedFields> bodies_;  ///< By slot. It is empty until a body has any.
};

using PassStateRef = std::shared_ptr<const PassState>;

}  // namespace tickscope
