#include "engine/model/namesakes.h"

#include <algorithm>
#include <unordered_map>

namespace tickscope {

std::string name_with_id(std::string_view name, std::string_view id) {
  return std::string(name).append(" (id ").append(id).append(")");
}

std::string distinct_label(const Layout& layout, const BodyDef& body) {
  const auto is_namesake = [&](const LayoutBody& other) {
    return other.id != body.id && other.def->name == body.name;
  };
  return !body.name.empty() && std::ranges::any_of(layout.bodies, is_namesake)
             ? name_with_id(body.name, body.id_text())
             : body.label();
}

void Namesakes::add(const Layout& layout) {
  std::unordered_map<std::string_view, int> counts;
  for (const LayoutBody& body : layout.bodies) {
    if (const std::string& name = body.def->name; !name.empty() && ++counts[name] == 2) shared_.insert(name);
  }
}

}  // namespace tickscope
