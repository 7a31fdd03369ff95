#include <gtest/gtest.h>

#include "engine/platform/file.h"
#include "engine/platform/folders.h"
#include "engine/platform/memory.h"
#include "engine/platform/process.h"
#include "engine/platform/terminal.h"
#include "engine/platform/text.h"
#include "tests/support/files.h"

namespace tickscope::test {
namespace {

TEST(RunProgram, RunsInItsFolderWithNoShellAndKeepsItsErrors) {
  const Scratch folder;
  EXPECT_EQ(run_program({"touch", "a b; $c"}, folder.path(), "log", [] {}), ProgramEnd::succeeded);
  EXPECT_TRUE(std::filesystem::exists(folder / "a b; $c"));
  EXPECT_EQ(run_program({"sh", "-c", "echo why >&2; exit 3"}, folder.path(), "log", [] {}),
            ProgramEnd::failed);
  EXPECT_EQ(read_all(folder / "log"), "why\n");
  EXPECT_EQ(run_program({"tickscope-no-such-program"}, folder.path(), "log", [] {}), ProgramEnd::not_started);
}

TEST(RunProgram, KillsTheProgramWhenTheCallerGivesUp) {
  const Scratch folder;
  const auto give_up_once_started = [&] {
    if (read_all(folder / "log").ends_with('\n')) throw std::runtime_error("enough");
  };
  EXPECT_EQ(error_of([&] {
              run_program({"sh", "-c", "echo $$ >&2; exec sleep 600"}, folder.path(), "log",
                          give_up_once_started);
            }),
            "enough");
  EXPECT_FALSE(std::filesystem::exists("/proc/" + std::to_string(std::stol(read_all(folder / "log")))));
}

TEST(ReservedMemory, ReadsAsZerosAndGrowsOnlyToItsCapacity) {
  ReservedMemory memory(1 << 20, 1 << 24);
  ASSERT_TRUE(memory.grow_to(1 << 20));
  EXPECT_EQ(memory.data()[(1 << 20) - 1], std::byte{0});
  EXPECT_FALSE(memory.grow_to(memory.capacity() + 1));
}

TEST(Folders, FollowTheUsersChoiceOnlyIfItIsAWholePath) {
  setenv("HOME", "/home/player", 1);
  setenv("XDG_CONFIG_HOME", "/settings", 1);
  setenv("XDG_STATE_HOME", "relative", 1);
  EXPECT_EQ(settings_folder(), "/settings/tickscope");
  EXPECT_EQ(state_folder(), "/home/player/.local/state/tickscope");
}

TEST(Folders, OneBesideAnOutputIsNewEachTimeOrNamesThatOutput) {
  const Scratch folder;
  const std::filesystem::path first = make_folder_beside(folder / "a.gif");
  EXPECT_TRUE(std::filesystem::is_directory(first) && same_file(first.parent_path(), folder.path()));
  EXPECT_NE(make_folder_beside(folder / "a.gif"), first);
  EXPECT_EQ(error_of([&] { make_folder_beside(folder / "missing/a.gif"); }),
            (folder / "missing/a.gif").string() + ": cannot write: No such file or directory");
}

TEST(Terminal, CountsColumnsAndNotBytes) {
  EXPECT_EQ(terminal_width("狙撃"), 4U);
  EXPECT_EQ(terminal_width("Zoe\u0308"), 3U);
}

TEST(CutText, KeepsWholeCharactersAndEndsOnlyWhatItCut) {
  EXPECT_EQ(cut_text("a\u20ACb", 5, "..."), "a\u20ACb");
  EXPECT_EQ(cut_text("a\u20ACb", 4, "..."), "a\u20AC...");
  EXPECT_EQ(cut_text("a\u20ACb", 3, "..."), "a...");
  EXPECT_EQ(cut_text("\u20AC", 2, "..."), "...");
}

}  // namespace
}  // namespace tickscope::test
