#include "engine/store/overwrite.h"

#include <thread>

#include "engine/format/tickrec/block.h"
#include "engine/platform/sharing.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace {

/// Finds a logger that opens its file for each line, and one on another machine.
bool grows(const File& file) {
  constexpr std::chrono::milliseconds longest_pause{2000};
  constexpr std::chrono::milliseconds look_every{20};
  const std::uint64_t size = file.size();
  const bool ended =
      file.read(size - std::min<std::uint64_t>(size, 64), 64).find(R"("end")") != std::string::npos;
  if (ended || tickrec::looks_like_tickrec(file)) return false;
  const auto age = std::chrono::system_clock::now().time_since_epoch() -
                   std::chrono::nanoseconds(file.stamp().modified_ns);
  // A file from the future, by another machine's clock, counts as new.
  for (auto quiet = std::max(age, std::chrono::nanoseconds()); quiet < longest_pause; quiet += look_every) {
    std::this_thread::sleep_for(look_every);
    if (file.size() != size) return true;
  }
  return false;
}

}  // namespace

void refuse_if_being_written(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return;
  // Scripts make an empty temporary file, hold it open, and give its name as the output.
  if (size_now(path) == 0U) return;
  if (writers_of(path) == Writers::some || (is_readable(path) && grows(*File::open(path)))) {
    throw FileError(path.string() +
                    ": a program is still writing this file, so it is left alone; choose another name");
  }
}

}  // namespace tickscope
