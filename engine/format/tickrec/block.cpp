#include "engine/format/tickrec/block.h"

#include <xxhash.h>

#include "engine/format/tickrec/bytes.h"
#include "engine/model/limits.h"

namespace tickscope::tickrec {
namespace {

constexpr std::string_view block_mark = "\xF7TK";
constexpr std::size_t head_bytes = block_mark.size() + 1 + 4 + 8;

std::uint64_t checksum(BlockType type, std::string_view payload) {
  return XXH3_64bits_withSeed(payload.data(), payload.size(), static_cast<unsigned char>(type));
}

}  // namespace

std::string frame_block(BlockType type, std::string_view payload) {
  if (payload.size() > limits::block_bytes) throw InputError("one tick holds more data than a recording can");
  ByteWriter out;
  out.append(block_mark);
  out.fixed(type);
  out.fixed(static_cast<std::uint32_t>(payload.size()));
  out.fixed(checksum(type, payload));
  out.append(payload);
  return out.bytes();
}

std::optional<Block> read_block(const File& file, std::uint64_t offset) {
  const std::uint64_t file_size = file.size();
  if (offset > file_size || file_size - offset < head_bytes) return std::nullopt;
  const std::string head = file.read(offset, head_bytes);
  ByteReader in(head);
  if (in.take(block_mark.size()) != block_mark) return std::nullopt;
  const auto type = in.fixed<BlockType>();
  const auto size = in.fixed<std::uint32_t>();
  const std::uint64_t end = offset + head_bytes + size;
  if (size > limits::block_bytes || end > file_size) return std::nullopt;
  std::string payload = file.read(offset + head_bytes, size);
  if (checksum(type, payload) != in.fixed<std::uint64_t>()) return std::nullopt;
  return Block{type, std::move(payload), offset, end};
}

std::string read_payload(const File& file, std::uint64_t offset, BlockType type) {
  auto block = read_block(file, offset);
  if (!block || block->type != type)
    throw InputError("the block at byte " + std::to_string(offset) + " is damaged");
  return std::move(block->payload);
}

std::optional<Block> find_block(const File& file, std::uint64_t offset) {
  if (auto block = read_block(file, offset)) return block;
  constexpr std::size_t window = 1 << 16;
  for (const std::uint64_t size = file.size(); offset < size; offset += window) {
    const std::string bytes = file.read(offset, window + block_mark.size() - 1);
    for (std::size_t at = bytes.find(block_mark); at != std::string::npos;
         at = bytes.find(block_mark, at + 1)) {
      if (auto block = read_block(file, offset + at)) return block;
    }
  }
  return std::nullopt;
}

bool looks_like_tickrec(const File& file) {
  const std::string start = file.read(0, 8);
  if (start.size() >= 2 && signature.starts_with(start)) return true;
  const std::uint64_t size = file.size();
  return read_block(file, first_block_offset) ||
         (size > first_block_offset &&
          file.read(size - trailer_mark.size(), trailer_mark.size()) == trailer_mark);
}

}  // namespace tickscope::tickrec
