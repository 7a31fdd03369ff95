#include "engine/platform/paths.h"

#include "engine/platform/text.h"

namespace tickscope {

namespace fs = std::filesystem;

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  return fs::equivalent(a, b, ignored);
}

std::string last_name_of(const fs::path& path) {
  const fs::path whole = whole_path(path);
  return (whole.has_filename() ? whole : whole.parent_path()).filename().string();
}

std::string extension_of(const fs::path& path) { return ascii_lower(path.extension().string()); }

}  // namespace tickscope
