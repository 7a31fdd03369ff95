// Other programs and the user's folders, on POSIX.
#include <gtest/gtest.h>

#include "engine/platform/folders.h"
#include "engine/platform/process.h"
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

TEST(Folders, FollowTheUsersChoiceOnlyIfItIsAWholePath) {
  setenv("HOME", "/home/player", 1);
  setenv("XDG_CONFIG_HOME", "/settings", 1);
  setenv("XDG_STATE_HOME", "relative", 1);
  EXPECT_EQ(settings_folder(), "/settings/tickscope");
  EXPECT_EQ(state_folder(), "/home/player/.local/state/tickscope");
}

}  // namespace
}  // namespace tickscope::test
