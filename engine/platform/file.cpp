#include "engine/platform/file.h"

#include <fmt/core.h>

#include "tickscope/model/error.h"

namespace tickscope {

namespace fs = std::filesystem;

std::shared_ptr<File> File::holding(const std::string& name, std::string_view bytes) {
  auto file = temporary(name);
  file->append(bytes);
  return file;
}

void fail_on_file(const std::string& name, const char* doing, std::error_code why) {
  throw FileError(fmt::format("{}: cannot {}: {}", name, doing, why.message()));
}

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  return fs::equivalent(a, b, ignored);
}

std::string extension_of(const fs::path& path) {
  std::string extension = path.extension().string();
  for (char& c : extension) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return extension;
}

}  // namespace tickscope
