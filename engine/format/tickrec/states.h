// The bodies of a run of frames, stored losslessly as what differs from a base frame.
//
// A chunk needs only itself and its base, so a damaged one costs no other, and a body that lies still where
// the base has it costs nothing.
#pragma once

#include "tickscope/model/frame.h"

namespace tickscope::tickrec {

std::string encode_base(const Frame& frame);
/// Only the layout and the states are filled in.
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

  /// Sets the layout and the states, and the changes if `with_changes`.
  void fill(std::size_t index, bool with_changes, Frame& frame) const;
  std::vector<Change> changes(std::size_t index) const;
  std::size_t bytes() const;

 private:
  /// Where each body of one layout finds its state: a column, or past those a slot of the base.
  using Sources = std::vector<std::uint32_t>;
  struct Slice {
    LayoutRef layout;
    std::shared_ptr<const Sources> sources;
    std::string changes;
  };

  std::shared_ptr<const Sources> find_sources(const Layout& layout) const;

  std::shared_ptr<const Frame> base_;
  std::vector<BodyId> columns_;
  std::vector<Slice> slices_;
  /// By field, then frame, then column.
  std::array<std::unique_ptr<std::uint32_t[]>, sizeof(BodyState) / 4> words_;
  std::size_t layout_bytes_ = 0;
};

}  // namespace tickscope::tickrec
