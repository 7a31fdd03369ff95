// Tells apart bodies that have the same name.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "tickscope/model/layout.h"

namespace tickscope {

/// Such as "crate (id 7)".
std::string name_with_id(std::string_view name, std::string_view id);

/// The body's label, with its id if another body of the layout has the same name.
std::string distinct_label(const Layout& layout, const BodyDef& body);

/// The same for many bodies: it knows the names that bodies share in any of the layouts that it was given.
class Namesakes {
 public:
  void add(const Layout& layout);
  void add(const Namesakes& other) { shared_.insert(other.shared_.begin(), other.shared_.end()); }

  bool shared(std::string_view name) const { return shared_.contains(name); }
  std::string label(const BodyDef& body) const {
    return shared(body.name) ? name_with_id(body.name, body.id_text()) : body.label();
  }

 private:
  std::set<std::string, std::less<>> shared_;
  std::weak_ptr<const Scenery> scenery_;  ///< The last whose names were added.
};

}  // namespace tickscope
