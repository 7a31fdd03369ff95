// tickscope.com in a real console: what appears there, and what Ctrl+C does.
#include <gtest/gtest.h>

#include "engine/platform/windows/win32.h"
#include "engine/store/recording.h"
#include "tests/support/files.h"

namespace tickscope::test {
namespace {

class Console : public testing::Test {
 protected:
  /// This process joins a new console that has no window, so that the console outlasts the program.
  void SetUp() override {
    STARTUPINFOW usual{.cb = sizeof usual};
    PROCESS_INFORMATION keeper{};
    std::wstring line = L"cmd /k";
    ASSERT_TRUE(CreateProcessW(nullptr, line.data(), nullptr, nullptr, FALSE, CREATE_NO_WINDOW, nullptr,
                               nullptr, &usual, &keeper));
    FreeConsole();
    bool joined = false;
    for (int tries = 0; !joined && tries < 3000; ++tries, Sleep(10))
      joined = AttachConsole(keeper.dwProcessId) != 0;
    TerminateProcess(keeper.hProcess, 0);
    ASSERT_TRUE(joined);
    SetConsoleCtrlHandler(nullptr, FALSE);  // Whoever started the tests may have had Ctrl+C ignored.
    SetConsoleCtrlHandler([](DWORD /*event*/) { return TRUE; }, TRUE);
  }

  void start(const std::string& arguments) {
    std::wstring line = wide_text("\"" TICKSCOPE_PROGRAM "\" " + arguments);
    PROCESS_INFORMATION started{};

    screen_ = open_handle("CONOUT$", GENERIC_READ | GENERIC_WRITE);
    SetHandleInformation(screen_.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW to_screen{.cb = sizeof to_screen,
                           .dwFlags = STARTF_USESTDHANDLES,
                           .hStdOutput = screen_.get(),
                           .hStdError = screen_.get()};
    ASSERT_TRUE(CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr,
                               folder.path().c_str(), &to_screen, &started));
    program = Handle(started.hProcess);
  }
  void TearDown() override { TerminateProcess(program.get(), 1); }

  /// Waits for its end.
  DWORD status() const {
    DWORD code = 0;
    WaitForSingleObject(program.get(), 120'000);
    GetExitCodeProcess(program.get(), &code);
    return code;
  }
  bool shows(const std::string& words) const {
    std::wstring screen(4000, 0);
    DWORD count = 0;
    ReadConsoleOutputCharacterW(screen_.get(), screen.data(), 4000, {}, &count);
    return screen.find(wide_text(words)) != std::wstring::npos;
  }
  /// Once a file has grown in the folder.
  void press_ctrl_c_while_it_writes() const {
    const auto has_grown = [](const auto& entry) { return File::open(entry.path())->size() > 20'000; };
    while (std::ranges::none_of(std::filesystem::directory_iterator(folder.path()), has_grown))
      ASSERT_EQ(WaitForSingleObject(program.get(), 10), WAIT_TIMEOUT);
    ASSERT_TRUE(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0));
  }

  Scratch folder;
  Handle program{nullptr};

 private:
  Handle screen_{nullptr};
};

TEST_F(Console, ShowsResultsInAnyLetters) {
  start("record joints --ticks 5 -o Zoë-Жук.tickrec");
  EXPECT_EQ(status(), 0U);
  EXPECT_TRUE(shows("Wrote Zoë-Жук.tickrec: 5 ticks"));
}

TEST_F(Console, ShowsErrorsInAnyLetters) {
  start("info Жук.tickrec");
  EXPECT_EQ(status(), 2U);
  EXPECT_TRUE(shows("tickscope: Жук.tickrec: cannot open"));
}

TEST_F(Console, CtrlCEndsARecordingWhole) {
  start("record tumbler --ticks 100000 -o run.tickrec");
  press_ctrl_c_while_it_writes();
  EXPECT_EQ(status(), 0U);
  const Recording run(File::open(folder / "run.tickrec"));
  EXPECT_TRUE(run.ending().complete);
  EXPECT_LT(run.ticks().last, Tick{100'000});
}

TEST_F(Console, CtrlCStopsTheCollectorWithItsSummary) {
  start("collect logs --port 0");
  while (!shows("give that URL")) ASSERT_EQ(WaitForSingleObject(program.get(), 10), WAIT_TIMEOUT);
  ASSERT_TRUE(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0));
  EXPECT_EQ(status(), 0U);
  EXPECT_TRUE(shows("Collected 0 logs"));
}

TEST_F(Console, CtrlCLeavesNoPartialFileAndTheOldOutputWhole) {
  const Scratch source;
  start("record tumbler --ticks 400 -o \"" + (source / "long.tickrec").string() + "\"");
  ASSERT_EQ(status(), 0U);
  folder.put("out.jsonl", R"({"type":"end"})");
  start("convert \"" + (source / "long.tickrec").string() + "\" out.jsonl");
  press_ctrl_c_while_it_writes();
  EXPECT_NE(status(), 0U);
  EXPECT_EQ(read_all(folder / "out.jsonl"), R"({"type":"end"})");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace tickscope::test
