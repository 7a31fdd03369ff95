// Whether two paths lead to one file.
#pragma once

#include <filesystem>

namespace tickscope {

/// Sees through links and spellings. False if either is missing or cannot be examined.
inline bool same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code ignored;
  return std::filesystem::equivalent(a, b, ignored);
}

}  // namespace tickscope
