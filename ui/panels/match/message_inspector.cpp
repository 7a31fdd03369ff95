// The selected message in the inspector: its ends, its delay and its size.
#include <fmt/core.h>

#include "ui/panels/panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {

void draw_message_inspector(const Context& context) {
  Workspace& workspace = context.workspace();
  const SelectedMessage selected = *workspace.selection.message();
  const Journey& journey = selected.journey;
  const MatchPeer& main = workspace.current().match->main();
  if (selection_heading(context, fmt::format("{}, from {} to {}", selected.kind, selected.from, selected.to),
                        journey.delivery == Delivery::lost ? colors().bad : colors().text))
    workspace.selection.drop_finding();
  if (journey.delivery == Delivery::lost) wrapped("It was sent, and never arrived.");
  if (journey.delivery == Delivery::unknown) {
    wrapped(
        "Only one end of it is logged. The other log is missing, does not cover that moment, or leaves out "
        "this "
        "kind of message.");
  }
  const auto moment = [&](double time_ms) {
    return std::isnan(time_ms)         ? "not logged"
           : time_ms < main.first_ms() ? duration_text(main.first_ms() - time_ms) + " before the start"
                                       : clock_text(time_ms - main.first_ms());
  };
  {
    Facts facts("message");
    if (journey.delivery == Delivery::arrived)
      facts.add("Delay", fmt::format("{:.1f} ms", journey.delay_ms()));
    if (selected.usual_delay_ms) facts.add("Usual delay", fmt::format("{:.1f} ms", *selected.usual_delay_ms));
    facts.add("Size",
              journey.message.bytes > 0 ? fmt::format("{} bytes", journey.message.bytes) : "not logged");
    if (selected.key) facts.add("Key", selected.key->text);
    facts.add("Sent", moment(journey.message.sent_ms));
    facts.add("Received", journey.delivery == Delivery::lost ? "never" : moment(journey.message.received_ms));
  }
  if (button(context, "Go there")) workspace.playback.seek(main.tick_at(journey.time_ms()));
}

}  // namespace tickscope::ui
