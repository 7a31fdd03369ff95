// Files that a game has too, where Windows lets one program stand in the way of another.
#include "engine/platform/sharing.h"

#include <gtest/gtest.h>

#include <future>

#include "engine/platform/appending.h"
#include "engine/platform/output_file.h"
#include "engine/platform/windows/win32.h"
#include "tests/support/files.h"

namespace tickscope::test {
namespace {

class GamesFile : public testing::Test {
 protected:
  Handle open_as_game(DWORD share) const { return open_handle(path, GENERIC_WRITE, OPEN_EXISTING, 0, share); }

  Scratch folder;
  std::filesystem::path path = folder.put("run.jsonl", "first run");
  Progress progress;
};

TEST_F(GamesFile, IsReadWhileTheGameWritesIt) {
  const auto file = File::open(path);
  EXPECT_EQ(writers_of(path), Writers::none);
  File game(open_as_game(FILE_SHARE_READ).release(), "the game's");
  game.append(", and more");
  EXPECT_EQ(file->read(6, 100), "run, and more");
  EXPECT_EQ(size_now(path), 19U);
  EXPECT_EQ(writers_of(path), Writers::some);
}

TEST_F(GamesFile, CanStillBeOpenedUnsharedAndTheReaderWaits) {
  const auto file = File::open(path);
  Handle game = open_as_game(0);
  ASSERT_TRUE(game);
  EXPECT_EQ(file->size(), 9U);
  auto reading = std::async(std::launch::async, [&] { return file->read(0, 5); });
  game = Handle(nullptr);
  EXPECT_EQ(reading.get(), "first");
}

TEST_F(GamesFile, ThatIsNeverSharedGivesAnErrorThatSaysSo) {
  const Handle game = open_as_game(0);
  EXPECT_EQ(error_of([&] { File::open(path); }),
            path.string() + ": cannot open: another program has it open and does not share it");
}

TEST_F(GamesFile, CanStillBeReplacedAndALastingCopyKeepsItsBytes) {
  const auto file = File::open(path);
  const auto lasting = File::lasting(file, progress);
  ASSERT_TRUE(MoveFileExW(folder.put("next", "second run").c_str(), path.c_str(), MOVEFILE_REPLACE_EXISTING));
  EXPECT_TRUE(file->is_superseded(path));
  EXPECT_EQ(lasting->read(0, 100), "first run");
  EXPECT_THROW(file->read(0, 100), FileGone);
  EXPECT_EQ(file->read(9, 100), "");
}

TEST_F(GamesFile, CanStillBeRenamedDeletedAndMadeAgain) {
  const auto file = File::open(path);
  ASSERT_TRUE(MoveFileW(path.c_str(), (folder / "old").c_str()));
  EXPECT_EQ(file->read(0, 5), "first") << "it is found under its new name";
  ASSERT_TRUE(MoveFileW((folder / "old").c_str(), path.c_str()));
  EXPECT_EQ(file->read(6, 3), "run");
  ASSERT_TRUE(DeleteFileW(path.c_str()));
  EXPECT_TRUE(open_handle(path, GENERIC_WRITE, CREATE_NEW));
}

TEST_F(GamesFile, IsReplacedByASaveWhileAWindowHasClaimedIt) {
  auto claimed = File::open(path);
  EXPECT_FALSE(is_claimed(path));
  claimed->claim();
  EXPECT_TRUE(is_claimed(path));
  write_file(path, "saved");
  EXPECT_EQ(read_all(path), "saved");
  EXPECT_EQ(claimed->read(0, 100), "first run");
  claimed.reset();
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(GamesFile, StaysWholeIfASaveCannotReplaceIt) {
  const Handle viewer = open_handle(path, GENERIC_READ, OPEN_EXISTING, 0, FILE_SHARE_READ);
  EXPECT_EQ(error_of([&] { write_file(path, "saved"); }),
            real_path(path).string() + ": cannot write: another program has it open and does not share it");
  EXPECT_EQ(read_all(path), "first run");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(GamesFile, HasOneAppenderWhoseLockKeepsNoReaderOut) {
  const auto first = open_to_append_alone(path);
  EXPECT_EQ(open_to_append_alone(path), nullptr);
  EXPECT_EQ(first->read(0, 1), "f");
  first->append("!");
  EXPECT_EQ(read_all(path), "first run!");
}

TEST_F(GamesFile, LiesInAFolderThatOnlyOneCanLock) {
  progress.cancel();
  {
    const FolderLock first(folder.path(), progress);
    EXPECT_THROW(FolderLock(folder / ".", progress), Cancelled);
  }
  EXPECT_NO_THROW(FolderLock(folder.path(), progress));
}

}  // namespace
}  // namespace tickscope::test
