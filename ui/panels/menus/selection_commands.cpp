// The commands for what is selected: those of the Edit menu, and those that only a right click offers.
#include <fmt/core.h>
#include <fmt/ranges.h>

#include "engine/analysis/glitches/findings.h"
#include "engine/analysis/shots/findings.h"
#include "ui/model/cure.h"
#include "ui/model/shrink.h"
#include "ui/panels/export.h"
#include "ui/panels/menus/menus.h"

namespace tickscope::ui {
namespace {

std::set<BodyId> involved_bodies(C c) {
  return c.workspace().selection.bodies_involved(c.workspace().shown.frame());
}
bool involves_bodies(C c) { return has_document(c) && !involved_bodies(c).empty(); }
bool has_one_body(C c) { return has_document(c) && c.workspace().selection.body(); }
bool has_finding(C c) { return has_document(c) && c.workspace().selection.finding() != nullptr; }
BodyId the_body(C c) { return *c.workspace().selection.body(); }
const Finding& the_finding(C c) { return *c.workspace().selection.finding(); }

void select_listed(C c) {
  std::set<BodyId> ids;
  if (SceneDraft* draft = c.draft()) {
    for (const BodyDef& body : draft->scene().bodies) ids.insert(body.id);
    return draft->select(std::move(ids));
  }
  Workspace& workspace = c.workspace();
  const BodyQuery query(workspace.body_filter);
  const Frame& frame = workspace.shown.frame();
  for_each_body(frame, [&](const LayoutBody& body, const BodyState&) {
    if (query.passes(*body.def, frame, workspace.current().notes().game.fields)) ids.insert(body.id);
  });
  workspace.selection.select_bodies(std::move(ids));
}

void select_neighbours(C c) {
  const Frame& frame = c.workspace().shown.frame();
  const std::set<BodyId>& selected = c.workspace().selection.bodies();
  std::set<BodyId> ids = selected;
  const auto link = [&](BodyId a, BodyId b) {
    if (selected.contains(a) || selected.contains(b)) ids.insert({a, b});
  };
  for (const JointRef& joint : frame.layout->joints) link(joint->bodies[0], joint->bodies[1]);
  for (const Contact& contact : frame.contacts) link(contact.a, contact.b);
  c.workspace().selection.select_bodies(std::move(ids));
}

void plot_selected(C c) {
  Workspace& workspace = c.workspace();
  if (has_one_body(c)) return workspace.pins.toggle({the_body(c), Quantity::speed});
  const auto* pair = std::get_if<BodyPair>(&*workspace.selection.link());
  workspace.pins.toggle(pair != nullptr
                            ? Plotted{.body = pair->a, .quantity = Quantity::impulse, .other = pair->b}
                            : Plotted{.joint = std::get<JointId>(*workspace.selection.link())});
}

void copy_selected(C c) {
  if (has_finding(c)) return c.issue(command::Copy{std::string(the_finding(c).sentence)});
  std::vector<std::string> names;
  for (const BodyId id : involved_bodies(c)) names.push_back(c.workspace().names.of(id));
  c.issue(command::Copy{fmt::format("{}", fmt::join(names, ", "))});
}

void list_only_cause(C c) {
  FindingFilter filter = c.workspace().filters.by_kind[the_finding(c).kind];
  filter.cause = the_finding(c).cause;
  c.issue(command::ShowFindings{the_finding(c).kind, filter});
}

void list_only_subject(C c) {
  FindingFilter filter = c.workspace().filters.by_kind[the_finding(c).kind];
  filter.subject = the_finding(c).bodies[0];
  filter.subject_name = the_finding(c).subject_name;
  c.issue(command::ShowFindings{the_finding(c).kind, filter});
}

const FindingList::Subject* as_shooter(C c) {
  const std::vector<FindingList::Subject>& shooters = c.workspace().current().shots.findings()->subjects();
  const auto found = std::ranges::find(shooters, the_body(c), &FindingList::Subject::id);
  return found != shooters.end() ? &*found : nullptr;
}

std::vector<UserCommand> visibility_commands() {
  return {{"select all", "Edit", "Select all bodies that are listed", {"Ctrl+A"}, select_listed, has_either},
          {"hide",
           "Edit",
           "Hide the selected bodies",
           {"Ctrl+H"},
           [](C c) { c.workspace().visibility.hide(involved_bodies(c)); },
           involves_bodies},
          {"isolate",
           "Edit",
           "Show only the selected bodies",
           {"Ctrl+I"},
           [](C c) { c.workspace().visibility.isolate(involved_bodies(c)); },
           involves_bodies},
          {"show all",
           "Edit",
           "Show all bodies",
           {"Ctrl+Shift+H"},
           [](C c) { c.workspace().visibility.show_all(); },
           [](C c) { return has_document(c) && !c.workspace().visibility.mask.empty(); }},
          {"clear filters",
           "Edit",
           "Clear the findings' filters",
           {},
           [](C c) { c.workspace().filters.clear(); },
           [](C c) { return has_document(c) && c.workspace().filters.narrows_any(); }}};
}

std::vector<UserCommand> body_commands() {
  return {
      {"unhide",
       "Selection",
       "Show it again",
       {},
       [](C c) { c.workspace().visibility.show(involved_bodies(c)); },
       [](C c) {
         return has_document(c) && !std::ranges::all_of(involved_bodies(c), [&](BodyId id) {
                  return c.workspace().visibility.mask.shows(id);
                });
       }},
      {"select neighbours",
       "Selection",
       "Add what it touches or is joined to",
       {},
       select_neighbours,
       [](C c) { return has_document(c) && !c.workspace().selection.bodies().empty(); }},
      {"select involved",
       "Selection",
       "Select its bodies",
       {},
       [](C c) { c.workspace().selection.select_bodies(involved_bodies(c)); },
       [](C c) { return involves_bodies(c) && (has_finding(c) || c.workspace().selection.link()); }},
      {.id = "plot selected",
       .menu = "Selection",
       .label = "Plot it",
       .run = plot_selected,
       .enabled = [](C c) { return has_one_body(c) || (has_document(c) && c.workspace().selection.link()); },
       .label_in = [](C c) { return has_one_body(c) ? "Plot its speed" : "Plot it"; }},
      {"watch selected",
       "Selection",
       "Watch for it to touch something",
       {},
       [](C c) {
         c.workspace().watches.add({.kind = Watch::Kind::touch, .body = the_body(c)});
         c.issue(command::ShowTab{Tab::watches});
       },
       has_one_body},
      {"its shots",
       "Selection",
       "List its shots",
       {},
       [](C c) {
         c.issue(command::ShowFindings{
             &shot_kind,
             FindingFilter{.subject = the_body(c), .subject_name = std::string(as_shooter(c)->name)}});
       },
       [](C c) { return has_one_body(c) && as_shooter(c) != nullptr; }},
      {"this is me",
       "Selection",
       "This player is me",
       {},
       [](C c) {
         std::optional<BodyId>& claimed = c.workspace().names.claimed;
         claimed = claimed != the_body(c) ? std::optional(the_body(c)) : std::nullopt;
       },
       [](C c) { return has_one_body(c) && has_shots(c); },
       [](C c) { return has_one_body(c) && c.workspace().names.claimed == the_body(c); }},
      {.id = "copy selected",
       .menu = "Selection",
       .label = "Copy it as text",
       .run = copy_selected,
       .enabled = [](C c) { return has_finding(c) || involves_bodies(c); }}};
}

std::vector<UserCommand> finding_commands() {
  constexpr double search_seconds = 60;
  const auto has_replayed_glitch = [](C c) {
    return has_finding(c) && the_finding(c).kind == &glitch_kind && can_branch(c);
  };
  return {{"only cause",
           "Selection",
           "List only this cause",
           {},
           list_only_cause,
           [](C c) { return has_finding(c) && !the_finding(c).cause.empty(); }},
          {.id = "only subject",
           .menu = "Selection",
           .label = "List only this body's",
           .run = list_only_subject,
           .enabled = [](C c) { return has_finding(c) && !the_finding(c).bodies.empty(); },
           .label_in =
               [](C c) {
                 return fmt::format("List only those of {}",
                                    c.workspace().names.of(the_finding(c).bodies[0]));
               }},
          {"range of finding",
           "Selection",
           "Select the time around it",
           {},
           [](C c) { c.workspace().playhead.range = ticks_around_selected(c.workspace()); },
           has_finding},
          {"shrink",
           "Selection",
           "Shrink it",
           {},
           [](C c) { shrink(c.session, glitch_of(the_finding(c)), search_seconds); },
           has_replayed_glitch},
          {"cure",
           "Selection",
           "Cure it",
           {},
           [](C c) { search_for_cures(c.session, glitch_of(the_finding(c)), search_seconds); },
           has_replayed_glitch}};
}

}  // namespace

std::vector<UserCommand> selection_commands() {
  std::vector<UserCommand> all{separator("Edit")};
  for (const auto some : {visibility_commands, body_commands, finding_commands})
    std::ranges::move(some(), std::back_inserter(all));
  return all;
}

}  // namespace tickscope::ui
