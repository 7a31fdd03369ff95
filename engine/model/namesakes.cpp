#include "engine/model/namesakes.h"

#include <algorithm>
#include <unordered_map>

#include "engine/model/scenery.h"

namespace tickscope {

namespace {

bool has_namesake_in_scenery(const Layout& layout, const BodyDef& body) {
  return layout.scenery && std::ranges::any_of(layout.scenery->named(body.name), [&](BodyId id) {
           return id != body.id && !std::ranges::binary_search(layout.taken, id);
         });
}

}  // namespace

std::string name_with_id(std::string_view name, std::string_view id) {
  return std::string(name).append(" (id ").append(id).append(")");
}

std::string distinct_label(const Layout& layout, const BodyDef& body) {
  const auto is_namesake = [&](const LayoutBody& other) {
    return other.id != body.id && other.def->name == body.name;
  };
  return !body.name.empty() &&
                 (std::ranges::any_of(layout.bodies, is_namesake) || has_namesake_in_scenery(layout, body))
             ? name_with_id(body.name, body.id_text())
             : body.label();
}

void Namesakes::add(const Layout& layout) {
  std::unordered_map<std::string_view, int> counts;
  for (const LayoutBody& body : layout.bodies) {
    const std::string& name = body.def->name;
    if (!name.empty() && (++counts[name] == 2 || has_namesake_in_scenery(layout, *body.def)))
      shared_.insert(name);
  }
  if (!layout.scenery || layout.scenery == scenery_.lock()) return;
  scenery_ = layout.scenery;
  for (const LayoutBody& body : layout.scenery->bodies()) {
    if (layout.scenery->named(body.def->name).size() > 1) shared_.insert(body.def->name);
  }
}

}  // namespace tickscope
