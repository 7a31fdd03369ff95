// The outer layer of a .tickrec: a signature, then checksummed blocks. docs/reference/tickrec.md is the
// specification.
#pragma once

#include <optional>

#include "engine/platform/file.h"

namespace tickscope::tickrec {

/// The high bit and the line ends show at once if a file was handled as text.
constexpr std::string_view signature = "\x89TICKREC\r\n\x1a\n";
constexpr std::uint64_t version_offset = signature.size();
constexpr std::uint64_t first_block_offset = version_offset + 4;
/// A file's version is raised to this, in place, just before its first D block is written.
constexpr char derived_contacts_version = 3;
/// A finished file ends with its index's offset and this.
constexpr std::string_view trailer_mark = "TICKEND\n";

enum class BlockType : char {
  header = 'H',
  base = 'B',
  states = 'S',
  contacts = 'C',
  derived_contacts = 'D',
  messages = 'M',
  chunk = 'T',
  summary = 'U',
  index = 'I',
  peers = 'P'
};

struct Block {
  BlockType type;
  std::string payload;
  std::uint64_t offset;
  std::uint64_t end;
};

std::string frame_block(BlockType type, std::string_view payload);
/// Empty unless a whole block with the right checksum starts there.
std::optional<Block> read_block(const File& file, std::uint64_t offset);
/// The payload of the block at `offset`. Throws InputError if it is damaged or of another type.
std::string read_payload(const File& file, std::uint64_t offset, BlockType type);
/// The first good block at or after `offset`.
std::optional<Block> find_block(const File& file, std::uint64_t offset);
/// True also if the signature is damaged or cut short but the rest gives it away.
bool looks_like_tickrec(const File& file);

}  // namespace tickscope::tickrec
