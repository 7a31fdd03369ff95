// The contacts of a chunk, in whichever of the two kinds of block holds them in less space.
#pragma once

#include <functional>

#include "engine/format/tickrec/block.h"
#include "engine/format/tickrec/plain_contacts.h"

namespace tickscope::tickrec {

class DerivedContacts;

struct EncodedContacts {
  BlockType type;
  std::string payload;
};

/// `previous` is the frame before the first, or an empty one. Only its bodies are used.
EncodedContacts encode_contacts(const Frame& previous, std::span<const Frame> frames, double tick_hz);
/// As a C block, which every release reads.
EncodedContacts encode_contacts_plainly(std::span<const Frame> frames);

/// One block's contacts, decoded as they are asked for. Damage throws InputError. A copy may go to another
/// thread.
class DecodedContacts {
 public:
  /// Sets the layout and the states of the chunk's frame with this index.
  using FillBodies = std::function<void(std::size_t, Frame&)>;

  DecodedContacts(BlockType type, std::string payload, std::size_t frame_count);
  static DecodedContacts read(const File& file, std::uint64_t offset, std::size_t frame_count);

  std::size_t frame_count() const { return lists_.size(); }
  const std::vector<Contact>& of_frame(std::size_t index, const FillBodies& fill);

 private:
  void decode_run(std::size_t first, std::size_t last, const FillBodies& fill);

  std::shared_ptr<const DerivedContacts> derived_;
  std::vector<std::shared_ptr<const std::vector<Contact>>> lists_;  ///< Null until decoded.
};

}  // namespace tickscope::tickrec
