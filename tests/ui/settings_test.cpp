#include "ui/model/settings.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/platform/paths.h"
#include "tests/support/files.h"

namespace tickscope::ui {
namespace {

TEST(Settings, ComeBackAsTheyWereSaved) {
  const test::Scratch folder;
  EXPECT_EQ(Settings::load(folder / "new/settings.json"), Settings{});
  const Settings settings{
      true, 12.5F, 30, 11, true, false, true, 1.25F, {{"Grid", false}}, {"/games/Zoë \"1\".tickrec"}};
  settings.save(folder / "new/settings.json");
  EXPECT_EQ(Settings::load(folder / "new/settings.json"), settings);
}

TEST(Settings, KeepTheNewestFilesOnceEach) {
  Settings settings;
  for (int i = 0; i < 20; ++i) settings.remember("/runs/" + std::to_string(i));
  settings.remember("/runs/./15");
  ASSERT_EQ(settings.recent.size(), Settings::most_recent);
  EXPECT_EQ(settings.recent[0], whole_path("/runs/15").string());
  EXPECT_EQ(std::ranges::count(settings.recent, settings.recent[0]), 1);
}

TEST(Settings, ABadFileIsNamedWithItsPlace) {
  const test::Scratch folder;
  EXPECT_EQ(test::error_of([&] { Settings::load(folder.put("settings.json", R"({"light": 1})")); }),
            (folder / "settings.json").string() + ": light: expected true or false, found 1");
}

}  // namespace
}  // namespace tickscope::ui
