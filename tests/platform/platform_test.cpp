#include <gtest/gtest.h>

#include "engine/platform/file.h"
#include "engine/platform/folders.h"
#include "engine/platform/memory.h"
#include "engine/platform/terminal.h"
#include "engine/platform/text.h"
#include "tests/support/files.h"

namespace tickscope::test {
namespace {

TEST(ReservedMemory, ReadsAsZerosAndGrowsOnlyToItsCapacity) {
  ReservedMemory memory(1 << 20, 1 << 24);
  ASSERT_TRUE(memory.grow_to(1 << 20));
  EXPECT_EQ(memory.data()[(1 << 20) - 1], std::byte{0});
  EXPECT_FALSE(memory.grow_to(memory.capacity() + 1));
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
