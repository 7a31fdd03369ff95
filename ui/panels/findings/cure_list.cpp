#include "ui/panels/findings/cure_list.h"

#include <fmt/core.h>

#include "ui/model/cure.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

void draw_cure(const Context& context, const Glitch& glitch, const Treatment& cure,
               const CureReport& report) {
  heading(context, fmt::format("{}: {}", cure.label, report.outcome_of(cure)),
          report.may_be_luck() ? colors().warning : colors().good);
  wrapped(capitalised(cure.change()) + ".");
  wrapped(cure.edit.box2d, colors().muted);
  wrapped(fmt::format("It takes {}.", report.cost_of(cure)), colors().muted);
  if (button(context, "Open as a branch", false, fmt::format("open {}", cure.remedy)))
    open_cure(context.session, glitch, cure);
  same_line_if_fits(em(8));
  if (button(context, "Copy the code", false, fmt::format("copy {}", cure.remedy)))
    ImGui::SetClipboardText(cure.edit.box2d.c_str());
  tooltip("The line of Box2D 2.4 that makes this change.");
}

}  // namespace

void draw_cures(const Context& context, const Glitch& glitch) {
  const CureReport* report = context.workspace().current().glitches.cures_of(glitch);
  if (report == nullptr) return;
  section(context, "Remedies");
  wrapped(report->summary(), report->best() != nullptr ? colors().muted : colors().warning);
  for (const Treatment& each : report->treatments) {
    ImGui::PushID(static_cast<int>(&each - report->treatments.data()));
    ImGui::Dummy({0, em(0.2F)});
    if (each.cured) {
      draw_cure(context, glitch, each, *report);
    } else {
      wrapped(fmt::format("{}: {}", each.label, report->outcome_of(each)));
      wrapped(each.change().empty() ? capitalised(each.failure) + "."
                                    : fmt::format("Tried {}. But {}.", each.change(), each.failure),
              colors().muted);
    }
    ImGui::PopID();
  }
}

}  // namespace tickscope::ui
