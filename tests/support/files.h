// Test data and scratch files.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>

namespace tickscope::test {

inline std::filesystem::path data_path(const std::string& name) {
  return std::filesystem::path(TICKSCOPE_SOURCE_DIR) / "tests/data" / name;
}

/// Public R.U.B.E. scenes. They are other people's work and not in the repository, so tests skip without
/// them.
inline std::filesystem::path rube_folder() {
  const char* chosen = std::getenv("TICKSCOPE_RUBE_DIR");
  return chosen != nullptr ? chosen : std::filesystem::path(TICKSCOPE_SOURCE_DIR) / "../shared/cases/rube";
}

inline std::string read_all(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

/// A folder that goes when the test ends.
class Scratch {
 public:
  Scratch() {
    std::random_device random;
    do {
      path_ = std::filesystem::temp_directory_path() / ("tickscope-test-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(path_));
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
  std::filesystem::path put(const std::string& name, const std::string& bytes) const {
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
  }

 private:
  std::filesystem::path path_;
};

/// The message of the exception that `work` throws, or "no error".
template <class Work>
std::string error_of(Work&& work) {
  try {
    work();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace tickscope::test
