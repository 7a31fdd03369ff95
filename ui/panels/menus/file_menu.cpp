// The File menu's commands.
#include "ui/panels/export.h"
#include "ui/panels/menus/menus.h"

namespace tickscope::ui {
namespace {

auto ask_file(FilePurpose purpose) { return issuing(command::ChooseFile{purpose}); }

bool can_save(C c) { return has_loaded(c) || has_draft(c); }

void save_under_a_name(C c) {
  c.issue(command::ChooseFile{has_draft(c) ? FilePurpose::scene : FilePurpose::save});
}

void save_current(C c) {
  if (has_draft(c))
    return c.draft()->path().empty() ? save_under_a_name(c) : c.draft()->save(c.draft()->path());
  if (const Storage& storage = c.workspace().current().storage; storage.saved) {
    c.workspace().save(storage.path());
  } else {
    c.issue(command::ChooseFile{FilePurpose::save});
  }
}

}  // namespace

std::vector<UserCommand> file_menu() {
  return {
      {"open", "File", "Open...", {"Ctrl+O"}, ask_file(FilePurpose::open)},
      {"follow", "File", "Follow a growing file or folder...", {}, ask_file(FilePurpose::follow)},
      {"follow again",
       "File",
       "Follow this file",
       {},
       [](C c) { c.issue(command::UseFile{FilePurpose::follow, c.workspace().document.origin()}); },
       [](C c) {
         return has_document(c) && !c.session.follower().active() && !c.workspace().document.origin().empty();
       }},
      {"stop following",
       "File",
       "Stop following",
       {},
       [](C c) { c.session.follower().stop(); },
       [](C c) { return c.session.follower().active(); }},
      {"compare", "File", "Compare with...", {}, ask_file(FilePurpose::compare), has_document},
      separator("File"),
      {"save", "File", "Save", {"Ctrl+S"}, save_current, can_save},
      {"save as", "File", "Save as...", {"Ctrl+Shift+S"}, save_under_a_name, can_save},
      separator("File"),
      {"report", "File", "Export a shot report...", {}, ask_file(FilePurpose::report), has_shots},
      {.id = "clip",
       .menu = "File",
       .label = "Export a clip...",
       .keys = {"Ctrl+E"},
       .run = ask_file(FilePurpose::clip),
       .enabled = has_loaded,
       .label_in =
           [](C c) {
             return has_document(c) ? "Export a clip of " + clip_subject_text(c.workspace()) + "..."
                                    : "Export a clip...";
           }},
      {"animation",
       "File",
       "Export the range as a GIF or video...",
       {},
       ask_file(FilePurpose::animation),
       has_loaded},
      {"csv",
       "File",
       "Export the plots as CSV...",
       {},
       ask_file(FilePurpose::csv),
       [](C c) { return has_loaded(c) && !c.workspace().plots.series().empty(); }},
      {"cpp",
       "File",
       "Export the replay as C++...",
       {},
       ask_file(FilePurpose::cpp),
       [](C c) { return can_branch(c) && c.workspace().game.capabilities.only_physics; }},
      separator("File"),
      {"arena", "File", "Play the arena", {}, issuing(command::PlayScene{"arena"})},
      {"demo logs", "File", "Open a demo with a log from each peer", {}, issuing(command::RunDemoMatch{})},
      {"sandbox", "File", "Play in the sandbox", {}, issuing(command::PlayScene{"sandbox"})},
      separator("File"),
      {"new scene",
       "File",
       "Build a new scene",
       {"Ctrl+N"},
       issuing(command::EditScene{command::EditScene::From::nothing})},
      {"edit scene",
       "File",
       "Edit this replay's scene",
       {"F4"},
       issuing(command::EditScene{command::EditScene::From::start}),
       [](C c) { return has_document(c) && c.workspace().header().replayable(); }},
      {"scene of tick",
       "File",
       "Make a scene of this tick",
       {},
       issuing(command::EditScene{command::EditScene::From::playhead}),
       has_document},
      {"play scene",
       "File",
       "Play the scene that is being built",
       {"F5"},
       issuing(command::PlayDraft{}),
       has_draft},
      separator("File"),
      {"close", "File", "Close", {"Ctrl+W"}, issuing(command::CloseDocument{}), has_either},
      {"quit", "File", "Quit", {"Ctrl+Q"}, issuing(command::Quit{})},
  };
}

}  // namespace tickscope::ui
