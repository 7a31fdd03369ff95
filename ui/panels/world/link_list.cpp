#include "ui/panels/world/link_list.h"

#include <fmt/core.h>

#include <algorithm>

#include "ui/model/changed.h"
#include "ui/panels/list_rows.h"

namespace tickscope::ui {
namespace {

bool has_listed_end(const Frame& frame, std::span<const BodyId> listed, BodyPair ends) {
  return listed.size() == body_count(*frame.layout) || std::ranges::binary_search(listed, ends.a) ||
         std::ranges::binary_search(listed, ends.b);
}

}  // namespace

void LinkList::draw_joints(const Context& context, std::span<const BodyId> listed) {
  const Workspace& workspace = context.workspace();
  const Frame& frame = workspace.shown.frame();
  const BodyQuery query(workspace.body_filter);
  std::vector<Row> all;
  for (const JointRef& joint : frame.layout->joints) {
    const BodyPair ends{joint->bodies[0], joint->bodies[1]};
    if (has_listed_end(frame, listed, ends) ||
        (query.has_words() && query.in_words(workspace.names.of(joint->id))))
      all.push_back({joint->id, ends});
  }
  if (!all.empty()) return draw_rows(context, all, "Joint");
  wrapped(frame.layout->joints.empty() ? "There is no joint at this tick." : "No joint matches.",
          colors().muted);
}

void LinkList::draw_contacts(const Context& context, std::span<const BodyId> listed) {
  const Frame& frame = context.workspace().shown.frame();
  std::vector<Row> points;
  for (const Contact& contact : frame.contacts) {
    if (const BodyPair ends = BodyPair::of(contact); has_listed_end(frame, listed, ends))
      points.push_back({ends, ends, contact.normal_impulse});
  }
  std::ranges::sort(points, {}, &Row::ends);
  std::vector<Row> all;
  for (const Row& point : points) {
    if (all.empty() || all.back().ends != point.ends) all.push_back({point.link, point.ends});
    all.back().impulse += point.impulse;
  }
  if (!all.empty()) return draw_rows(context, all, "Impulse");
  wrapped(frame.contacts.empty() ? "Nothing touches at this tick, or the log has no contacts."
                                 : "No contact matches.",
          colors().muted);
}

void LinkList::draw_rows(const Context& context, const std::vector<Row>& all, const char* first_title) {
  Workspace& workspace = context.workspace();
  const auto selected = [&] {
    const auto found = std::ranges::find(all, workspace.selection.link(), &Row::link);
    return found != all.end() ? std::optional<int>(found - all.begin()) : std::nullopt;
  };
  const auto count = static_cast<int>(all.size());
  ListRows rows(context, first_title, count,
                {.selected = selected, .has_menu = true, .under_a_text_box = true});
  if (changed(revealed_, workspace.selection.link())) rows.reveal(selected());
  if (!ImGui::BeginTable(first_title, 3,
                         ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX))
    return;
  ImGui::TableSetupScrollFreeze(0, 1);
  const bool of_joints = std::holds_alternative<JointId>(all[0].link);
  ImGui::TableSetupColumn(first_title, ImGuiTableColumnFlags_WidthStretch, of_joints ? 1.3F : 0.65F);
  for (const char* title : {"Between", "And"})
    ImGui::TableSetupColumn(title, ImGuiTableColumnFlags_WidthStretch, 1);
  ImGui::TableHeadersRow();
  rows.for_each(0, count, [&](int i) {
    const Row& each = all[i];
    ImGui::TableNextColumn();
    rows.row(i, of_joints ? workspace.names.of(std::get<JointId>(each.link)) : number_text(each.impulse),
             each.link == workspace.selection.link(), colors().muted);
    context.mark(fmt::format("link {}", i));
    for (const BodyId end : {each.ends.a, each.ends.b}) {
      ImGui::TableNextColumn();
      fitted(workspace.names.of(end));
    }
  });
  ImGui::EndTable();
  if (!rows.chosen()) return;
  workspace.selection.select_link(all[rows.chosen()->row].link);
  if (rows.chosen()->for_menu) context.issue(command::OpenMenu{});
  if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
    context.issue(command::FrameView{Framing::selection});
}

}  // namespace tickscope::ui
