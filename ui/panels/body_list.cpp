#include "ui/panels/body_list.h"

#include <fmt/core.h>

#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

bool matches(const BodyDef& body, const std::string& filter) {
  return contains_text(
      fmt::format("{} {} {} {}", body.id_text(), body.name, name_of(body.kind), body.team.name), filter);
}

}  // namespace

void BodyList::draw(const Context& context) {
  Workspace& workspace = context.workspace();
  const Frame& frame = workspace.shown.frame();
  ImGui::SetNextItemWidth(-FLT_MIN);
  text_box("##filter", "Filter by id, name, kind or team", filter_);
  if (listed_layout_ != frame.layout || listed_filter_ != filter_) {
    listed_layout_ = frame.layout;
    listed_filter_ = filter_;
    slots_.clear();
    longest_written_id_ = 0;
    for (std::size_t i = 0; i < frame.bodies().size(); ++i) {
      const BodyDef& body = *frame.bodies()[i].def;
      if (filter_.empty() || matches(body, filter_)) slots_.push_back(i);
      longest_written_id_ = std::max(longest_written_id_, body.written_id.size());
    }
  }
  if (slots_.empty()) {
    wrapped(filter_.empty() ? "No body exists at this tick. Scrub the timeline to another."
                            : "No body matches. Clear the filter to see them all.",
            colors().muted);
    return;
  }
  const float id_width =
      longest_written_id_ == 0
          ? digits_width(std::int64_t{raw(frame.bodies().back().id)} * 10 + 10)
          : std::min(em(0.75F * static_cast<float>(std::max<std::size_t>(longest_written_id_, 6))),
                     ImGui::GetContentRegionAvail().x * 0.45F);
  if (!ImGui::BeginTable("bodies", 3,
                         ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX))
    return;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("Id", ImGuiTableColumnFlags_WidthFixed, id_width);
  ImGui::TableSetupColumn("Name", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("Kind", ImGuiTableColumnFlags_WidthFixed, em(4.6F));
  ImGui::TableHeadersRow();
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(slots_.size())); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const BodyDef& body = *frame.bodies()[slots_[i]].def;
      ImGui::TableNextColumn();
      const std::string id = body.id_text();
      if (row(i, shortened_text(id, id_width), workspace.selection.body() == body.id, colors().muted)) {
        workspace.selection.select_body(body.id);
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
          context.issue(command::FrameView{Framing::selection});
      }
      context.mark("body " + id);
      ImGui::TableNextColumn();
      // A written id may be long, and would say the same twice.
      text(shortened_text(body.written_id.empty() ? body.label() : body.name,
                          ImGui::GetContentRegionAvail().x),
           body.team.name.empty() ? colors().text : color_of(body));
      ImGui::TableNextColumn();
      text(frame.states[slots_[i]].is_asleep() ? "asleep" : name_of(body.kind), colors().muted);
    }
  }
  ImGui::EndTable();
}

}  // namespace tickscope::ui
