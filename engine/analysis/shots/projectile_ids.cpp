#include "engine/analysis/shots/projectile_ids.h"

#include "engine/format/json/value.h"
#include "engine/format/json/writer.h"

namespace tickscope {

std::vector<Key> projectiles_in(const Header& header) {
  if (header.extra.find("projectiles") == Extra::npos) return {};
  try {
    const JsonDocument members("{" + header.extra + "}");
    std::vector<Key> ids;
    for (const JsonValue id : members.root().get("projectiles").items()) ids.push_back(id.key());
    return ids;
  } catch (const InputError&) {
    return {};
  }
}

Extra projectiles_member(const std::set<Key>& ids) {
  if (ids.empty()) return {};
  JsonWriter list;
  list.begin_array();
  for (const Key& id : ids) list.value(id);
  return "\"projectiles\":" + list.end_array().text();
}

}  // namespace tickscope
