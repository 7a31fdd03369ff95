#include "engine/format/text/unpack.h"

#include <archive.h>

#include <exception>

#include "tickscope/model/error.h"

namespace tickscope {
namespace {

// A small file could otherwise fill the temporary folder. docs/reference/limits.md lists these.
constexpr std::uint64_t most_growth = 500;
constexpr std::uint64_t always_unpacked_bytes = 64 << 20;

struct PackedSource {
  const File* file;
  std::uint64_t offset = 0;
  std::string block{};
  std::exception_ptr failure{};  ///< It must not pass through the library.
};

la_ssize_t next_packed_block(archive* /*reader*/, void* data, const void** block) {
  auto& source = *static_cast<PackedSource*>(data);
  try {
    source.block = source.file->read(source.offset, 1 << 16);
  } catch (...) {
    source.failure = std::current_exception();
    return -1;
  }
  source.offset += source.block.size();
  *block = source.block.data();
  return static_cast<la_ssize_t>(source.block.size());
}

}  // namespace

Unpacked unpack(const std::shared_ptr<const File>& file, std::uint64_t most_bytes, Progress* progress) {
  const std::unique_ptr<archive, decltype(&archive_read_free)> owner(archive_read_new(), archive_read_free);
  archive* reader = owner.get();
  // The library's other filters start programs.
  for (const int filter : {ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_ZSTD, ARCHIVE_FILTER_XZ, ARCHIVE_FILTER_BZIP2})
    archive_read_support_filter_by_code(reader, filter);
  archive_read_support_format_raw(reader);
  archive_read_support_format_empty(reader);
  PackedSource source{file.get()};
  archive_entry* entry = nullptr;
  int status = archive_read_open(reader, &source, nullptr, next_packed_block, nullptr);
  if (status == ARCHIVE_OK && archive_filter_count(reader) == 1) return {file};
  if (status == ARCHIVE_OK) status = archive_read_next_header(reader, &entry);

  const auto copy = File::temporary(file->name());
  for (la_int64_t offset = 0; status == ARCHIVE_OK && copy->size() < most_bytes;) {
    if (progress != nullptr)
      progress->report(static_cast<double>(source.offset), static_cast<double>(file->size()));
    const void* bytes = nullptr;
    std::size_t count = 0;
    status = archive_read_data_block(reader, &bytes, &count, &offset);
    if (status == ARCHIVE_OK) copy->append({static_cast<const char*>(bytes), count});
    if (copy->size() > std::max(always_unpacked_bytes, most_growth * source.offset)) {
      throw InputError("it unpacks to more than the limit of " + std::to_string(most_growth) +
                       " times its size; if that is meant, unpack it first");
    }
  }
  if (source.failure) std::rethrow_exception(source.failure);
  if (status >= ARCHIVE_OK) return {copy};
  const char* reason = archive_error_string(reader);
  return {copy, std::string("the compressed data is cut short or damaged") +
                    (reason != nullptr ? std::string(" (") + reason + ")" : "")};
}

bool is_compressed(const std::shared_ptr<const File>& file) { return unpack(file, 0).file != file; }

bool is_archive(const File& file) {
  const std::string tar_mark = file.read(257, 8);
  return file.read(0, 4) == "PK\x03\x04" ||
         (tar_mark.starts_with("ustar") && tar_mark.find('\0') != std::string::npos);
}

}  // namespace tickscope
