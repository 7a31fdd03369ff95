#include "engine/format/tickrec/bytes.h"

#include <zstd.h>

#include <array>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "engine/model/limits.h"

namespace tickscope::tickrec {
namespace {

// Below 0, zstd leaves out its entropy coding.
constexpr int usual_level = 1;
constexpr int quick_level = -5;
thread_local int zstd_level = usual_level;

/// Making a context costs more than compressing a small run, so they are lent out and taken back. A thread
/// cannot keep its own: MinGW frees a thread_local before it destroys it.
template <class Context, Context* (*Make)()>
class Lent {
 public:
  Lent() {
    const std::scoped_lock lock(shelf().mutex);
    if (shelf().idle.empty()) shelf().idle.push_back(Make());
    context_ = shelf().idle.back();
    shelf().idle.pop_back();
  }
  Lent(const Lent&) = delete;
  Lent& operator=(const Lent&) = delete;
  ~Lent() {
    const std::scoped_lock lock(shelf().mutex);
    shelf().idle.push_back(context_);
  }

  Context* get() const { return context_; }

 private:
  struct Shelf {
    std::mutex mutex;
    std::vector<Context*> idle;
  };
  /// It is never destroyed, since a game's recorder may be a global that saves as it goes.
  static Shelf& shelf() {
    static auto& one = *new Shelf;
    return one;
  }

  Context* context_;
};

using Compressor = Lent<ZSTD_CCtx, ZSTD_createCCtx>;
using Decompressor = Lent<ZSTD_DCtx, ZSTD_createDCtx>;

void unpack(std::string_view packed, char* out, std::size_t size) {
  if (ZSTD_decompressDCtx(Decompressor().get(), out, size, packed.data(), packed.size()) != size)
    throw InputError("compressed data is damaged");
}

}  // namespace

QuickPacking::QuickPacking(bool quick)
    : outer_level_(std::exchange(zstd_level, quick ? quick_level : usual_level)) {}
QuickPacking::~QuickPacking() { zstd_level = outer_level_; }

void ByteWriter::varint(std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) bytes_ += static_cast<char>(value | 0x80);
  bytes_ += static_cast<char>(value);
}

void ByteWriter::counted(std::string_view bytes) {
  varint(bytes.size());
  append(bytes);
}

void ByteWriter::compressed(std::string_view bytes, std::size_t least_saving) {
  if (bytes.size() > limits::block_bytes) throw InputError("one tick holds more data than a recording can");
  varint(bytes.size());
  if (bytes.empty()) return;
  // Starting zstd costs more than writing this many bytes.
  constexpr std::size_t least_quick_bytes = 512;
  if (zstd_level == quick_level && bytes.size() < least_quick_bytes) return counted(bytes);
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size = ZSTD_compressCCtx(Compressor().get(), packed.data(), packed.size(), bytes.data(),
                                             bytes.size(), zstd_level);
  const bool shrank = ZSTD_isError(size) == 0 && size + least_saving < bytes.size();
  counted(shrank ? std::string_view(packed.data(), size) : bytes);
}

void ByteWriter::planes(std::span<const std::uint32_t> words) {
  std::string plane(words.size(), '\0');
  char* out = plane.data();
  for (int shift = 0; shift < 32; shift += 8) {
    for (std::size_t i = 0; i < words.size(); ++i) out[i] = static_cast<char>(words[i] >> shift);
    // The lowest bytes are nearly noise. Decoding them would be a quarter of a seek, to save 2% of the file.
    compressed(plane, plane.size() / 13);
  }
}

std::uint64_t ByteReader::varint(std::uint64_t most) {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const auto byte = fixed<std::uint8_t>();
    value |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte >= 0x80) continue;
    if (value > most) break;
    return value;
  }
  throw InputError("a count is out of range");
}

std::string_view ByteReader::take(std::size_t count) {
  if (count > rest_.size()) throw InputError("a block ends too soon");
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return taken;
}

std::string_view ByteReader::packed_run(std::size_t size) {
  const std::string_view packed = size > 0 ? counted() : std::string_view();
  if (packed.size() != size && ZSTD_getFrameContentSize(packed.data(), packed.size()) != size)
    throw InputError("compressed data has the wrong size");
  return packed;
}

std::string ByteReader::compressed() {
  const std::size_t size = varint(limits::block_bytes);
  const std::string_view packed = packed_run(size);
  if (packed.size() == size) return std::string(packed);
  std::string bytes(size, '\0');
  unpack(packed, bytes.data(), size);
  return bytes;
}

Planes ByteReader::planes(std::size_t count, std::string& buffer) {
  if (count > limits::block_bytes / 4) throw InputError("a block is too large");
  std::array<std::string_view, 4> runs;
  for (std::string_view& run : runs) {
    if (varint() != count) throw InputError("a byte plane has the wrong size");
    run = packed_run(count);
  }
  buffer.resize(4 * count);
  Planes planes{};
  for (std::size_t i = 0; i < runs.size(); ++i) {
    char* room = buffer.data() + i * count;
    const bool stored = runs[i].size() == count;
    if (!stored) unpack(runs[i], room, count);
    planes.bytes[i] = reinterpret_cast<const std::uint8_t*>(stored ? runs[i].data() : room);
  }
  return planes;
}

}  // namespace tickscope::tickrec
