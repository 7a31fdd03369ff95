#include "engine/platform/file.h"

#include <fmt/core.h>

#include "engine/platform/text.h"
#include "tickscope/model/error.h"

namespace tickscope {

namespace fs = std::filesystem;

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

void fail_on_file(const std::string& name, const char* doing, std::error_code why) {
  throw FileError(fmt::format("{}: cannot {}: {}", name, doing, why.message()));
}

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  return fs::equivalent(a, b, ignored);
}

std::string last_name_of(const fs::path& path) {
  std::error_code ignored;
  const fs::path whole = fs::absolute(path, ignored).lexically_normal();
  return (whole.has_filename() ? whole : whole.parent_path()).filename().string();
}

std::string extension_of(const fs::path& path) { return ascii_lower(path.extension().string()); }

}  // namespace tickscope
