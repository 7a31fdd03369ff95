#include "engine/platform/file.h"

#include <fmt/core.h>

#include "engine/platform/folders.h"

namespace tickscope {

std::shared_ptr<File> File::holding(const std::string& name, std::string_view bytes) {
  auto file = temporary(name);
  file->append(bytes);
  return file;
}

std::shared_ptr<File> File::part(std::shared_ptr<const File> whole, std::uint64_t offset, std::uint64_t size,
                                 std::string name) {
  const std::uint64_t whole_size = whole->size();
  auto file = std::make_shared<File>(whole->handle_, std::move(name));
  file->part_offset_ = std::min(offset, whole_size);
  file->part_size_ = std::min(size, whole_size - file->part_offset_);
  file->whole_ = std::move(whole);
  return file;
}

FileStamp File::stamp() const { return whole_ ? FileStamp{.size = part_size_} : stamp_of_handle(); }

std::string File::read(std::uint64_t offset, std::size_t count) const {
  if (!whole_) return read_handle(offset, count);
  if (offset >= part_size_) return {};
  return whole_->read(part_offset_ + offset, std::min<std::uint64_t>(count, part_size_ - offset));
}

std::shared_ptr<File> temporary_copy(const File& file, std::uint64_t size, Progress& progress) {
  constexpr std::uint64_t most_bytes = std::uint64_t{256} << 20;
  constexpr std::uint64_t block = 1 << 20;
  if (size > most_bytes) return nullptr;
  try {
    auto copy = File::temporary(file.name());
    for (std::uint64_t at = 0; at < size; at += block) {
      progress.report(static_cast<double>(at), static_cast<double>(size));
      copy->append(file.read(at, std::min(block, size - at)));
    }
    return copy;
  } catch (const FileError&) {
    return nullptr;
  }
}

void fail_on_file(const std::string& name, const char* doing, std::error_code why) {
  throw FileError(fmt::format("{}: cannot {}: {}", name, doing, why.message()));
}

void fail_on_temporary(const char* doing, std::error_code why) {
  const bool full = why == std::errc::no_space_on_device;
  throw FileError(fmt::format("the temporary folder {} {}: {}; {}set {} to another folder",
                              temporary_folder().path.string(), full ? "is full" : doing, why.message(),
                              full ? "make room there, or " : "", temporary_folder_variable()));
}

}  // namespace tickscope
