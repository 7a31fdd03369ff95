// A fixture for tests of the view model: a session with a scratch folder, and no window.
#pragma once

#include <gtest/gtest.h>

#include <thread>

#include "engine/games/games.h"
#include "engine/store/open.h"
#include "tests/support/files.h"
#include "ui/model/findings/navigation.h"
#include "ui/model/findings/selected_shot.h"
#include "ui/model/session.h"

namespace tickscope::ui {

/// It hangs, until the test's time runs out, only if the condition never comes.
inline void run_until(Session& session, const std::function<bool()>& reached, double frame_seconds = 0) {
  do {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    session.update(frame_seconds);
  } while (!reached());
}

inline Recording recording_at(const std::filesystem::path& path) {
  Warnings warnings;
  Progress progress;
  return open_recording(File::open(path), warnings, progress);
}

/// As the user does it: M, and then typing.
inline void put_mark(Session& session, int tick, const std::string& text) {
  Workspace& open = *session.workspace();
  open.playback.seek(Tick{tick});
  open.marks.add(open.playhead.tick());
  const std::vector<Mark>& all = open.current().marks.all();
  const std::size_t index = std::ranges::upper_bound(all, Tick{tick}, {}, &Mark::tick) - all.begin() - 1;
  for (std::size_t typed = 1; typed <= text.size(); ++typed) open.marks.type_in(index, text.substr(0, typed));
  open.marks.end_typing();
}

class SessionFixture : public testing::Test {
 protected:
  using MarkList = std::vector<Mark>;

  Workspace& workspace() const { return *session.workspace(); }
  OpenRecording& current() const { return workspace().current(); }
  SelectedShot* selected_shot() const { return workspace().selection.detail<SelectedShot>(); }
  void go_to_event(int direction) const {
    go_to_next_event(current(), workspace().filters, workspace().playback, workspace().selection, direction);
  }

  static void settle(Session& which) {
    run_until(which, [&] { return which.running_jobs().empty(); });
  }
  void settle() { settle(session); }
  void open(const std::filesystem::path& path) {
    session.open(path);
    settle();
  }
  void watch(const std::string& name, int ticks) {
    session.run_scene(*bundled_scene(name), name, Tick{ticks}, {});
    settle();
    workspace().playback.seek(Tick{0});
  }
  void run_to(int tick, double frame_seconds = 1.0 / 60) {
    while (workspace().document.live_play() != nullptr && raw(workspace().playhead.tick()) < tick)
      session.update(frame_seconds);
  }
  std::string last_message() {
    return session.services().messages.empty() ? "" : session.services().messages.back().text;
  }
  testing::AssertionResult said(const std::string& part) {
    std::string all;
    for (const Message& message : session.services().messages) all += message.text + "\n";
    return testing::AssertionResult(all.find(part) != std::string::npos) << all;
  }
  const MarkList& marks() const { return current().marks.all(); }
  std::vector<std::filesystem::path> unsaved() { return session.services().unsaved.offered(); }

  test::Scratch scratch;
  Session session{make_bundled_game, scratch / "unsaved"};
};

}  // namespace tickscope::ui
