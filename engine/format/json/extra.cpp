#include "engine/format/json/extra.h"

#include <nlohmann/json.hpp>

#include "tickscope/model/error.h"

namespace tickscope {
namespace {

using Json = nlohmann::json;

Json parsed(const Extra& extra) {
  Json members = Json::parse("{" + extra + "}", nullptr, false);
  // A game that links the recorder may put any text there.
  if (members.is_discarded()) throw InputError("`extra` must hold members of a JSON object, such as \"a\":1");
  return members;
}

Extra text_of(const Json& object) {
  const std::string text = object.dump();
  return text.substr(1, text.size() - 2);
}

template <class Rename>
Extra with_record_keys_renamed(const Extra& extra, Rename&& rename) {
  if (extra.find("type\"") == Extra::npos && extra.find("tick\"") == Extra::npos) return extra;
  const Json members = parsed(extra);
  Json renamed = Json::object();
  for (const auto& [key, value] : members.items()) {
    const std::string bare = key.substr(std::min(key.find_first_not_of('_'), key.size()));
    renamed.emplace(bare == "type" || bare == "tick" ? rename(key) : key, value);
  }
  return text_of(renamed);
}

}  // namespace

Extra merged(const Extra& earlier, const Extra& later) {
  if (earlier.empty() || later.empty()) return earlier + later;
  Json all = parsed(earlier);
  all.update(parsed(later));
  return text_of(all);
}

Extra without(const Extra& extra, std::string_view key) {
  if (extra.find(key) == Extra::npos) return extra;
  Json members = parsed(extra);
  members.erase(key);
  return text_of(members);
}

Extra escaped_for_record(const Extra& extra) {
  return with_record_keys_renamed(extra, [](const std::string& key) { return "_" + key; });
}

Extra unescaped_from_record(const Extra& extra) {
  return with_record_keys_renamed(extra, [](const std::string& key) { return key.substr(1); });
}

}  // namespace tickscope
