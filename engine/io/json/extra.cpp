#include "engine/io/json/extra.h"

#include <map>

#include "engine/io/json/value.h"
#include "engine/io/json/writer.h"

namespace tickscope {
namespace {

using Entries = std::map<std::string, std::string, std::less<>>;

Entries entries_of(const Extra& extra) {
  Entries entries;
  const JsonDocument document("{" + extra + "}");
  for (const auto& [key, value] : document.root().members()) entries.emplace(key, value.dump());
  return entries;
}

Extra text_of(const Entries& entries) {
  JsonWriter out;
  for (const auto& [key, value] : entries) out.key(key).verbatim(value);
  return out.text();
}

template <class Rename>
Extra with_record_keys_renamed(const Extra& extra, Rename&& rename) {
  if (extra.find("type\"") == Extra::npos && extra.find("tick\"") == Extra::npos) return extra;
  Entries renamed;
  for (const auto& [key, value] : entries_of(extra)) {
    const std::string bare = key.substr(std::min(key.find_first_not_of('_'), key.size()));
    renamed.emplace(bare == "type" || bare == "tick" ? rename(key) : key, value);
  }
  return text_of(renamed);
}

}  // namespace

Extra merged(const Extra& earlier, const Extra& later) {
  if (earlier.empty() || later.empty()) return earlier + later;
  Entries all = entries_of(later);
  all.merge(entries_of(earlier));
  return text_of(all);
}

Extra without(const Extra& extra, std::string_view key) {
  if (extra.find(key) == Extra::npos) return extra;
  Entries entries = entries_of(extra);
  entries.erase(std::string(key));
  return text_of(entries);
}

Extra escaped_for_record(const Extra& extra) {
  return with_record_keys_renamed(extra, [](const std::string& key) { return "_" + key; });
}

Extra unescaped_from_record(const Extra& extra) {
  return with_record_keys_renamed(extra, [](const std::string& key) { return key.substr(1); });
}

}  // namespace tickscope
