// The inspector's section on a shot's time: its moments, its messages, and the rewinds that would hit.
#include <fmt/core.h>

#include <ranges>

#include "engine/analysis/shots/join.h"
#include "ui/panels/findings/shot_panels.h"
#include "ui/panels/menus/user_commands.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

ShotMessages journeys_of(const OpenMatch& match, const ShotFocus& focus) {
  const auto messages = match ? match.messages() : nullptr;
  if (!messages || focus.verdict.peer.empty()) return {};
  const auto end_named = [&](const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(messages->names, name) - messages->names.begin());
  };
  return ShotMessages::of(messages->traffic, end_named(match->main().name), end_named(focus.verdict.peer),
                          match->main().link.clock, focus.shot, focus.window);
}

void describe_carrier(const ShotFocus& focus, const ShotMessages& journeys, const Traffic& traffic) {
  if (!journeys.carrier) return wrapped("No message that could have carried it is logged.", colors().muted);
  const ShotMessages::Trip& trip = *journeys.carrier;
  const std::string& kind = traffic.kinds[trip.kind];
  const std::string subject = journeys.carrier_has_key
                                  ? fmt::format("Its message, {} {},", kind, focus.shot.attack.key->text)
                                  : fmt::format("The next message after the fire, {},", kind);
  if (trip.delivery == Delivery::lost) return wrapped(subject + " was lost.", colors().bad);
  if (trip.delivery == Delivery::unknown)
    return wrapped(subject + " has only one end logged.", colors().muted);
  const char* sequel = focus.shot.join->arrival == ShotJoin::Arrival::never
                           ? ", but the server logged no shot"
                       : focus.shot.server && focus.shot.server->refused ? ", and the server refused the shot"
                                                                         : "";
  wrapped(fmt::format("{} arrived in {:.0f} ms{}.", subject, trip.received_ms - trip.sent_ms, sequel),
          focus.verdict.tested ? colors().muted : colors().text);
}

void draw_trial(const Context& context, SelectedShot& selected) {
  const ShotFocus& focus = selected.focus();
  const auto ago = [&](double time_ms) { return focus.verdict.now_ms - time_ms; };
  const char* proviso = focus.verdict.cause == Cause::stepped_over ? ", if each step is swept" : "";
  if (!focus.trial_ms) {
    if (!focus.verdict.target) return;
    std::string spans;
    for (const TimeSpan& span : focus.spans | std::views::reverse)
      spans +=
          fmt::format("{}{:.0f} to {:.0f} ms", spans.empty() ? "" : ", ", ago(span.to_ms), ago(span.from_ms));
    const std::string name = focus.label_of(*focus.verdict.target);
    wrapped(spans.empty() ? fmt::format("No rewind shown here hits {}.", name)
                          : fmt::format("A rewind of {} hits {}{}.", spans, name, proviso),
            colors().muted);
    return;
  }
  std::vector<BodyId> hits;
  for (const Trace::Strike& strike : focus.trace(Side::server).strikes) hits.push_back(strike.body);
  const std::optional<Hit>& hit = focus.views.server_hit;
  wrapped(fmt::format("A rewind of {:.0f} ms hits {}{}.", ago(*focus.trial_ms),
                      focus.hits_text(hits, hit && hit->shape != nullptr ? hit->shape->part : ""),
                      hits.empty() ? "" : proviso),
          colors().server_tested);
  if (button(context, "Back to the server's time")) selected.try_rewind(std::nullopt);
}

}  // namespace

void draw_shot_times(const Context& context, SelectedShot& selected) {
  const ShotFocus& focus = selected.focus();
  section(context, "Time");
  command_button(context, "shooter saw", "Shooter saw", is_at(context, ShotMoment::shooter_saw));
  if (focus.verdict.tested) {
    same_line_if_fits(em(6.5F));
    command_button(context, "server tested", "Server tested", is_at(context, ShotMoment::server_tested));
  }
  same_line_if_fits(em(3.6F));
  command_button(context, "arrival", "Arrival", is_at(context, ShotMoment::arrival));
  const OpenMatch& match = context.workspace().current().match;
  const ShotMessages journeys = journeys_of(match, focus);
  draw_time_diagram(context, selected, journeys);
  if (can_be_tested(focus.shot)) draw_trial(context, selected);
  if (!journeys.empty()) {
    describe_carrier(focus, journeys, match.messages()->traffic);
    if (std::ranges::none_of(journeys.down, &ShotMessages::Trip::drawn))
      wrapped("No snapshot that it could have been aimed by is logged.", colors().muted);
    return;
  }
  wrapped(focus.verdict.rtt_known
              ? "The journeys are estimated, as half the round trip each."
              : "The round trip is not known, so the journeys are drawn as if they took no time.",
          colors().muted);
}

}  // namespace tickscope::ui
