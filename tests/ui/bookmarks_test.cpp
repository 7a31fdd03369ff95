#include "ui/model/bookmarks.h"

#include "tests/support/yard.h"
#include "tests/ui/session_fixture.h"

namespace tickscope::ui {
namespace {

class Bookmarked : public SessionFixture {
 protected:
  /// Two bodies whose ids are strings, which each log numbers in its own order.
  static std::string log_with_named_ids(bool swapped, int last_tick) {
    std::string log = R"({"type":"header","format":"tickscope","version":2,"tick_hz":50})"
                      "\n";
    for (const char* id : {swapped ? "b" : "a", swapped ? "a" : "b"})
      log += fmt::format(R"({{"type":"spawn","tick":0,"id":"{}","kind":"dynamic","shapes":[{{"circle":1}}]}})"
                         "\n",
                         id);
    for (int tick = 0; tick <= last_tick; ++tick)
      log += fmt::format(R"({{"type":"frame","tick":{},"bodies":[]}})"
                         "\n",
                         tick);
    return log;
  }

  Bookmarks::Restored reopen(const std::filesystem::path& path) {
    Bookmarks::Restored restored;
    session.on_opened = [&](Workspace& opened) { restored = bookmarks.restore(opened); };
    open(path);
    session.on_opened = nullptr;
    return restored;
  }

  Bookmarks bookmarks{session.services()};
};

TEST_F(Bookmarked, AnotherRunAtThePathKeepsOnlyThePinsAndOnTheSameBody) {
  open(scratch.put("run.jsonl", log_with_named_ids(false, 20)));
  const auto body_b = [&] { return BodyId{*current().recording().ids().find(Key::of("b"))}; };
  const BodyId before = body_b();
  workspace().pins.toggle({before, Quantity::y});
  workspace().visibility.hide({before});
  workspace().playback.seek(Tick{12});
  settle();
  bookmarks.keep(workspace(), {});
  session.close();

  EXPECT_FALSE(reopen(scratch.put("run.jsonl", log_with_named_ids(true, 30))).panels);
  ASSERT_NE(body_b(), before);
  EXPECT_TRUE(workspace().plots.pinned({body_b(), Quantity::y}));
  EXPECT_TRUE(workspace().visibility.mask.empty());
  EXPECT_EQ(workspace().playhead.tick(), Tick{0});
}

TEST_F(Bookmarked, AJointAFilterAndARangeComeBack) {
  const auto path = scratch.put("yard.jsonl", test::yard_log());
  open(path);
  workspace().selection.select_link(JointId{7});
  workspace().filters.by_kind[&current().glitches.kind()] = {.cause = "jitter", .subject = BodyId{3}};
  workspace().playhead.range = {Tick{10}, Tick{40}};
  bookmarks.keep(workspace(), {{1, 2}, 3, "Bodies", "Watch"});
  EXPECT_EQ(reopen(path).panels->right_tab, "Watch");
  EXPECT_EQ(workspace().selection.link(), Link(JointId{7}));
  EXPECT_EQ(workspace().filters.of(current().glitches.kind()),
            (FindingFilter{.cause = "jitter", .subject = BodyId{3}}));
  EXPECT_EQ(workspace().playhead.range, (TickRange{Tick{10}, Tick{40}}));
}

TEST_F(Bookmarked, ADamagedOneIsNamedAndTheFileOpensAllTheSame) {
  const auto path = scratch.put("yard.jsonl", test::yard_log());
  open(path);
  bookmarks.keep(workspace(), {});
  const std::filesystem::path kept = *std::filesystem::directory_iterator(scratch / "bookmarks");
  scratch.put("bookmarks/" + kept.filename().string(), R"({"plots":7})");
  EXPECT_FALSE(reopen(path).found);
  EXPECT_TRUE(said(kept.string() + ": plots"));
  EXPECT_EQ(workspace().shown.frame().states.size(), 5U);
}

}  // namespace
}  // namespace tickscope::ui
