// Paths, the user's folders and other programs, on Windows.
#include <gtest/gtest.h>

#include "engine/platform/folders.h"
#include "engine/platform/output_file.h"
#include "engine/platform/process.h"
#include "tests/support/files.h"

namespace tickscope::test {
namespace {

TEST(Paths, TakeAnyLettersAndEitherSlash) {
  const Scratch folder;
  std::filesystem::create_directory(folder / "Zoë 狙撃");
  write_file(folder.path().string() + "/Zoë 狙撃\\🎯.jsonl", "bytes\r\n\x1a\n");
  EXPECT_EQ(File::open(folder.path() / L"Zoë 狙撃" / L"🎯.jsonl")->read(0, 100), "bytes\r\n\x1a\n");
  EXPECT_EQ(last_name_of(folder.path().string() + "\\Zoë 狙撃\\"), "Zoë 狙撃");
}

TEST(Paths, KeepTheirDriveOrTheirServer) {
  EXPECT_EQ(whole_path("C:/logs/../run.jsonl").string(), R"(C:\run.jsonl)");
  EXPECT_EQ(whole_path("//server/share/logs/./run.jsonl").string(), R"(\\server\share\logs\run.jsonl)");
}

TEST(Paths, NameAFolderThatIsOpenedAsAFile) {
  const Scratch folder;
  EXPECT_EQ(error_of([&] { File::open(folder.path()); }),
            folder.path().string() + ": cannot open: Is a directory");
}

TEST(Paths, WithAQuoteLeftByTheShellAreExplained) {
  const std::string error = error_of([] { File::open(R"(C:\logs")"); });
  EXPECT_TRUE(error.ends_with("a quoted path may not end in a backslash")) << error;
}

TEST(FileNames, LoseWhatWindowsForbids) { EXPECT_EQ(as_file_name("Tick 5: \"a/b\"?"), "Tick 5- -a-b--"); }

TEST(Folders, AreInTheUsersOwnData) {
  _wputenv_s(L"APPDATA", LR"(C:\Users\Zoë\AppData\Roaming)");
  _wputenv_s(L"LOCALAPPDATA", LR"(C:\Users\Zoë\AppData\Local)");
  EXPECT_EQ(settings_folder().string(), R"(C:\Users\Zoë\AppData\Roaming\Tickscope)");
  EXPECT_EQ(state_folder().string(), R"(C:\Users\Zoë\AppData\Local\Tickscope)");
}

TEST(RunProgram, RunsInItsFolderAndKeepsItsErrors) {
  const Scratch folder;
  folder.put("a b.txt", "text");
  EXPECT_EQ(run_program({"attrib", "+R", "a b.txt"}, folder.path(), "log", [] {}), ProgramEnd::succeeded);
  EXPECT_FALSE(is_writable(folder / "a b.txt"));
  EXPECT_EQ(run_program({"attrib", "-R", "a b.txt"}, folder.path(), "log", [] {}), ProgramEnd::succeeded);
  folder.put("fail.bat", "@echo why>&2\r\n@exit 3\r\n");
  EXPECT_EQ(run_program({"cmd", "/c", "fail.bat"}, folder.path(), "log", [] {}), ProgramEnd::failed);
  EXPECT_EQ(read_all(folder / "log"), "why\r\n");
  EXPECT_EQ(run_program({"tickscope-no-such-program"}, folder.path(), "log", [] {}), ProgramEnd::not_started);
}

}  // namespace
}  // namespace tickscope::test
