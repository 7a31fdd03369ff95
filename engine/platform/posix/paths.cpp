#include "engine/platform/paths.h"

#include <algorithm>

#include "engine/platform/file.h"

namespace tickscope {

namespace fs = std::filesystem;

fs::path whole_path(const fs::path& path) {
  std::error_code ignored;
  return fs::absolute(path, ignored).lexically_normal();
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(path, error);
  return whole_path(error ? path : real);
}

void rename_file(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::rename(from, to, error);
  if (error) fail_on_file(to.string(), "write", error);
}

std::string program_name(const fs::path& path) { return path.filename(); }

std::string as_file_name(std::string text) {
  std::ranges::replace(text, '/', '-');
  return text;
}

}  // namespace tickscope
