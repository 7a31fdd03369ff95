#include "app/collect/file_name.h"

#include <set>

#include "engine/platform/file.h"
#include "engine/platform/text.h"

namespace tickscope::collect {
namespace {

bool is_device_on_windows(const std::string& stem) {
  const std::string name = ascii_lower(stem);
  if (name.size() == 4 && name[3] >= '0' && name[3] <= '9')
    return name.starts_with("com") || name.starts_with("lpt");
  return name == "con" || name == "prn" || name == "aux" || name == "nul";
}

std::string plain_stem(const std::string& peer) {
  constexpr std::size_t longest = 48;
  std::string stem;
  for (const char c : peer) {
    if (stem.size() == longest) break;
    if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9')) {
      stem += c;
    } else if (!stem.empty() && !stem.ends_with('_')) {
      stem += c == '-' ? '-' : '_';
    }
  }
  if (stem.ends_with('_')) stem.pop_back();
  if (stem.empty()) return "peer";
  return is_device_on_windows(stem) ? "peer-" + stem : stem;
}

}  // namespace

std::string free_file_name(const std::filesystem::path& folder, const std::string& peer) {
  std::set<std::string> taken;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    taken.insert(ascii_lower(entry->path().filename().string()));
  if (error) fail_on_file(folder.string(), "open", error);
  const std::string stem = plain_stem(peer);
  std::string name = stem + ".jsonl";
  for (int number = 2; taken.contains(ascii_lower(name)); ++number)
    name = stem + "-" + std::to_string(number) + ".jsonl";
  return name;
}

}  // namespace tickscope::collect
