// The bodies of a run of frames, stored losslessly as what differs from a base frame.
//
// A chunk needs only itself and its base, so a damaged one costs no other, and a body that lies still where
// the base has it costs nothing.
#pragma once

#include "tickscope/model/frame.h"

namespace tickscope::tickrec {

std::string encode_base(const Frame& base);
/// A foreground frame, with only its layout and states filled in.
Frame decode_base(std::string_view payload);

struct EncodedStates {
  std::string payload;
  std::size_t stale_bytes = 0;  ///< About how much a newer base would have saved.
};

EncodedStates encode_states(const Frame& base, std::span<const Frame> frames);

/// Throws InputError for a payload that does not fit its base.
class DecodedStates {
 public:
  DecodedStates(std::shared_ptr<const Frame> base, std::string_view payload, std::size_t frame_count);

  /// Sets the foreground layout and the states, and the changes if `with_changes`.
  void fill(std::size_t index, bool with_changes, Frame& frame) const;
  std::vector<Change> changes(std::size_t index) const;
  std::size_t bytes() const;

 private:
  /// Where each body of one layout finds its state: a column, past those a slot of the base, or past those
  /// one of its scenery.
  using Sources = std::vector<std::uint32_t>;
  struct Slice {
    LayoutRef layout;
    std::shared_ptr<const Sources> sources;
    std::string changes;
  };

  std::shared_ptr<const Sources> find_sources(const Layout& layout) const;
  const BodyState& base_state(std::size_t slot) const;

  std::shared_ptr<const Frame> base_;
  std::vector<BodyId> columns_;
  std::vector<Slice> slices_;
  std::string packed_text_;  ///< Kept in place of the first frame's changes, if those are many.
  /// By field, then frame, then column.
  std::array<std::unique_ptr<std::uint32_t[]>, sizeof(BodyState) / 4> words_;
  std::size_t layout_bytes_ = 0;
};

}  // namespace tickscope::tickrec
