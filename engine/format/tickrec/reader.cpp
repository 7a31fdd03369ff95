#include "engine/format/tickrec/reader.h"

#include <fmt/core.h>

#include "engine/format/json/record_json.h"
#include "engine/format/tickrec/bytes.h"

namespace tickscope::tickrec {

void check_version(const File& file) {
  const std::string start = file.read(0, first_block_offset);
  if (start.size() != first_block_offset || !start.starts_with(signature)) return;
  const auto version = ByteReader(std::string_view(start).substr(signature.size())).fixed<std::uint32_t>();
  constexpr std::uint32_t newest = std::max<int>(recording_version, derived_contacts_version);
  if (version > newest) {
    throw InputError(fmt::format(
        "this recording is version {}, and this Tickscope reads up to version {}; use a newer Tickscope",
        version, newest));
  }
}

Reader::Reader(std::shared_ptr<const File> file) : file_(std::move(file)) {
  located(file_->name(), [&] { read_header(); });
  if (!read_index()) refresh();
}

void Reader::read_header() {
  check_version(*file_);
  auto block = find_block(*file_, first_block_offset);
  while (block && block->type != BlockType::header) block = find_block(*file_, block->end);
  if (!block)
    throw InputError(fmt::format("byte {}: the header is damaged or cut short", first_block_offset));
  header_ = located("header", [&] {
    return std::make_shared<const Header>(
        tickscope::read_header(JsonDocument(ByteReader(block->payload).compressed()).root()));
  });
}

bool Reader::read_index() {
  constexpr std::size_t trailer_bytes = 8 + trailer_mark.size();
  const std::uint64_t size = file_->size();
  if (size < trailer_bytes) return false;
  const std::string trailer = file_->read(size - trailer_bytes, trailer_bytes);
  if (!trailer.ends_with(trailer_mark)) return false;
  try {
    index_ = decode_index(read_payload(*file_, ByteReader(trailer).fixed<std::uint64_t>(), BlockType::index));
  } catch (const InputError&) {
    return false;
  }
  return finished_ = true;
}

void Reader::take_chunk(const Block& block) {
  const Chunk chunk = decode_chunk(block.payload, false);
  std::vector<IndexEntry>& entries = index_.entries;
  IndexEntry entry =
      IndexEntry::of(chunk, block.offset, entries.empty() ? Tick{} : entries.back().ticks.last);
  const bool goes_back =
      !entries.empty() && entry.has(IndexEntry::has_frames) && entry.ticks.first <= entries.back().ticks.last;
  // Notes that follow a missing chunk belong to a tick that is not here.
  entry.after_gap = chunk.sequence != next_sequence_;
  if (chunk.sequence < next_sequence_ || goes_back || (entry.after_gap && chunk.stamps.empty())) return;
  next_sequence_ = chunk.sequence + 1;
  entries.push_back(entry);
}

bool Reader::refresh() {
  const std::size_t before = index_.entries.size();
  while (!finished_) {
    // While another thread appends, a block that was half there may be whole by the time that a search ends.
    auto block = find_block(*file_, scanned_);
    if (!block) break;
    if (auto first = block->offset != scanned_ ? read_block(*file_, scanned_) : std::nullopt)
      block = std::move(first);
    scanned_ = block->end;
    try {
      if (block->type == BlockType::chunk) take_chunk(*block);
      if (block->type == BlockType::index) {
        index_ = decode_index(block->payload);
        finished_ = true;
      }
    } catch (const InputError&) {
      continue;  // It is then as any damaged block: a gap in the sequence.
    }
  }
  return index_.entries.size() != before;
}

Chunk Reader::chunk(std::size_t number, bool with_notes) const {
  const IndexEntry& entry = index_.entries[number];
  Chunk chunk = decode_chunk(read_payload(*file_, entry.offset, BlockType::chunk), with_notes);
  const IndexEntry found = IndexEntry::of(chunk, entry.offset, entry.ticks.last);
  if (found.ticks != entry.ticks || found.flags != entry.flags)
    throw InputError(fmt::format("the block at byte {} does not match the index", entry.offset));
  return chunk;
}

}  // namespace tickscope::tickrec
