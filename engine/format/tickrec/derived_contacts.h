// The D block: the contacts of a run of frames, stored losslessly as what the bodies' states do not tell.
//
// Contacts that no pair of faces explains, and those of bodies that lie still, are kept inside it as a C
// block keeps them.
#pragma once

#include "engine/format/tickrec/derived_frame.h"
#include "engine/format/tickrec/plain_contacts.h"

namespace tickscope::tickrec {

/// What a writer has made of a run of frames.
struct DerivedChunk {
  struct Row {
    std::vector<TouchingPair> touching;
    std::vector<Contact> derived;  ///< Those of `touching`.
    std::vector<Contact> plain;    ///< The others. Of each two bodies, these come after the derived ones.
  };

  ContactTables tables;
  std::vector<Row> rows;
};

/// `previous` is the frame before the first. Each frame with derived contacts must be sorted by pair.
std::string encode_derived_contacts(const DerivedChunk& chunk, const Frame& previous,
                                    std::span<const Frame> frames);

/// Decodes a frame at a time. Damage throws InputError.
class DerivedContacts {
 public:
  using Motions = std::vector<BodyMotion>;

  DerivedContacts(std::string payload, std::size_t frame_count);
  DerivedContacts(const DerivedContacts&) = delete;
  DerivedContacts& operator=(const DerivedContacts&) = delete;

  Motions motions_in(const Frame& frame) const;
  /// Those of the frame before the chunk's first.
  Motions motions_before(const Frame& first) const;
  std::vector<Contact> decode(std::size_t index, const Motions& before, const Motions& after) const;

 private:
  std::string payload_;
  ContactTables tables_;
  std::string_view lead_in_;
  std::vector<std::string_view> rows_;
  ContactLists plain_;
};

}  // namespace tickscope::tickrec
