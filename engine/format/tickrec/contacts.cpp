#include "engine/format/tickrec/contacts.h"

#include <cfloat>

#include "engine/format/tickrec/derive.h"
#include "engine/platform/standard_floats.h"

namespace tickscope::tickrec {
namespace {

// A game may build this library with its own flags. No other build could decode what such a one derived.
#if defined(__FAST_MATH__) || FLT_EVAL_METHOD != 0
constexpr bool floats_are_standard = false;
#else
constexpr bool floats_are_standard = true;
#endif

}  // namespace

EncodedContacts encode_contacts_plainly(std::span<const Frame> frames) {
  std::vector<std::span<const Contact>> lists;
  for (const Frame& frame : frames) lists.emplace_back(frame.contacts);
  return {BlockType::contacts, encode_plain_contacts(lists)};
}

EncodedContacts encode_contacts(const Frame& previous, std::span<const Frame> frames, double tick_hz) {
  EncodedContacts plain = encode_contacts_plainly(frames);
  if (!floats_are_standard) return plain;
  const StandardFloats standard;
  const DerivedChunk chunk = derive_contacts(previous, frames, tick_hz);
  if (chunk.tables.pairs.empty()) return plain;
  std::string derived = encode_derived_contacts(chunk, previous, frames);
  // Earlier releases cannot read a file with a D block, so a slight saving is not worth one.
  constexpr std::size_t least_saving = 1024;
  if (derived.size() + least_saving > plain.payload.size()) return plain;
  return {BlockType::derived_contacts, std::move(derived)};
}

DecodedContacts::DecodedContacts(BlockType type, std::string payload, std::size_t frame_count) {
  if (type == BlockType::derived_contacts) {
    const StandardFloats standard;
    derived_ = std::make_shared<const DerivedContacts>(std::move(payload), frame_count);
    lists_.resize(frame_count);
    return;
  }
  if (type != BlockType::contacts) throw InputError("a chunk's contacts are in a block of another type");
  for (std::vector<Contact>& list : decode_plain_contacts(payload, frame_count))
    lists_.push_back(std::make_shared<const std::vector<Contact>>(std::move(list)));
}

DecodedContacts DecodedContacts::read(const File& file, std::uint64_t offset, std::size_t frame_count) {
  auto block = read_block(file, offset);
  if (!block) throw InputError("the block at byte " + std::to_string(offset) + " is damaged");
  return {block->type, std::move(block->payload), frame_count};
}

const std::vector<Contact>& DecodedContacts::of_frame(std::size_t index, const FillBodies& fill) {
  if (lists_[index]) return *lists_[index];
  // Whoever steps through the frames will want the next few too. Each needs the poses of the one before it,
  // so a run costs less than its frames would apart.
  constexpr std::size_t read_ahead = 7;
  const bool forward = index > 0 && lists_[index - 1];
  const bool backward = index + 1 < lists_.size() && lists_[index + 1];
  std::size_t first = index;
  std::size_t last = index;
  while (backward && first > 0 && !lists_[first - 1] && index - first < read_ahead) --first;
  while (forward && last + 1 < lists_.size() && !lists_[last + 1] && last - index < read_ahead) ++last;
  decode_run(first, last, fill);
  return *lists_[index];
}

void DecodedContacts::decode_run(std::size_t first, std::size_t last, const FillBodies& fill) {
  const StandardFloats standard;
  Frame frame;
  fill(first > 0 ? first - 1 : 0, frame);
  DerivedContacts::Motions before = first > 0 ? derived_->motions_in(frame) : derived_->motions_before(frame);
  for (std::size_t index = first; index <= last; ++index) {
    fill(index, frame);
    DerivedContacts::Motions after = derived_->motions_in(frame);
    lists_[index] = std::make_shared<const std::vector<Contact>>(derived_->decode(index, before, after));
    before = std::move(after);
  }
}

}  // namespace tickscope::tickrec
