// The inspector: whatever is selected, in detail.
#include "ui/panels/findings/finding_view.h"
#include "ui/panels/panels.h"

namespace tickscope::ui {

void draw_inspector(const Context& context) {
  const Selection& selection = context.workspace().selection;
  const bool has_own_detail = selection.detail() != nullptr;
  // It is given a copy, since it may change the selection.
  if (const Finding* finding = selection.finding())
    view_of(*finding->kind).inspect(context, Finding(*finding));
  if (!has_own_detail) draw_body_inspector(context);
}

}  // namespace tickscope::ui
