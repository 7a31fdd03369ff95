// The bodies of the present frame, or its joints or contacts, with a filter.
#pragma once

#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "ui/panels/context.h"
#include "ui/panels/list_rows.h"
#include "ui/panels/world/link_list.h"

namespace tickscope::ui {

class BodyList {
 public:
  void draw(const Context& context);
  /// Whether it needs the frame's contacts.
  bool lists_contacts() const { return part_ == Part::contacts; }

 private:
  enum class Part : std::uint8_t { bodies, joints, contacts };

  void draw_filters(const Context& context);
  void list(const Workspace& workspace);
  std::optional<int> row_of(std::optional<BodyId> id) const;
  void draw_rows(const Context& context);
  void choose(const Context& context, const ListRows::Choice& choice);

  Part part_ = Part::bodies;
  LinkList links_;

  std::tuple<LayoutRef, BodyFilter, Tick, std::size_t> listed_for_{};
  std::vector<BodyId> ids_;  ///< Of the rows.
  std::tuple<std::shared_ptr<const Scenery>, BodyFilter, Tick, std::size_t> scenery_listed_for_{};
  std::vector<BodyId> scenery_ids_;  ///< Those that pass the filter, whether or not they have been taken out.
  std::size_t longest_in_scenery_ = 0;
  std::set<std::string> teams_;
  std::size_t longest_written_id_ = 0;
  std::optional<BodyId> cursor_;  ///< The row that was last chosen, from which Shift extends.
  std::optional<BodyId> revealed_;
};

}  // namespace tickscope::ui
