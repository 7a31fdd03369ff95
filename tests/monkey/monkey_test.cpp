// Random clicks and keys through SDL's own event queue, into the whole window but its pixels. What it draws
// is checked as triangles.
#include <gtest/gtest.h>

#include <set>

#include "app/window/loop.h"
#include "tests/monkey/screen_check.h"
#include "tests/support/duel.h"
#include "tests/support/files.h"
#include "tickscope/model/random.h"

namespace tickscope {
namespace {

long from_environment(const char* name, long usual) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::strtol(text, nullptr, 10) : usual;
}

class Monkey {
 public:
  Monkey(Platform& platform, ui::Workbench& workbench, std::uint64_t seed)
      : window_(platform.window()), workbench_(&workbench), loop_(platform, workbench), random_(seed) {}

  void click_or_press() {
    if (random_.chance(0.6)) {
      click();
    } else {
      press();
    }
    if (random_.chance(0.05)) scroll();
    if (random_.chance(0.003)) drop_a_file();
    if (random_.chance(0.003))
      SDL_SetWindowSize(window_, 640 + random_.below(1400), 400 + random_.below(800));
    do {
      loop_.turn(random_.between(0, 0.03));
    } while (SDL_HasEvents(SDL_KEYDOWN, SDL_MOUSEWHEEL) == SDL_TRUE);
    for (const auto& landmark : workbench_->landmarks()) seen.insert(landmark.first);
  }

  /// A panel may show a change a frame late.
  void rest() { loop_.turn(0); }

  std::set<std::string> seen;

 private:
  void push(SDL_Event event) const {
    event.window.windowID = SDL_GetWindowID(window_);
    SDL_PushEvent(&event);
  }

  ImVec2 somewhere() {
    const ui::Landmarks& widgets = workbench_->landmarks();
    std::pair<ImVec2, ImVec2> box{{}, ImGui::GetIO().DisplaySize};
    if (!widgets.empty() && random_.chance(0.7))
      box = std::next(widgets.begin(), static_cast<std::ptrdiff_t>(random_.below(widgets.size())))->second;
    return {static_cast<float>(random_.between(box.first.x, box.second.x)),
            static_cast<float>(random_.between(box.first.y, box.second.y))};
  }

  /// It must stay in its own folder, where whatever it saves does no harm.
  bool leaves_the_folder(ImVec2 at) const {
    const auto up = workbench_->landmarks().find("up a folder");
    return up != workbench_->landmarks().end() && at.y <= up->second.second.y + 2;
  }

  void click() {
    loop_.turn(0);
    ImVec2 at = somewhere();
    while (leaves_the_folder(at)) at = somewhere();
    const auto button = static_cast<Uint8>(random_.chance(0.85) ? SDL_BUTTON_LEFT : 2 + random_.below(2));
    for (const Uint32 type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP}) {
      const auto x = static_cast<int>(at.x);
      const auto y = static_cast<int>(at.y);
      push({.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}});
      push({.button = {.type = type, .button = button, .x = x, .y = y}});
      if (random_.chance(0.15)) at = somewhere();
    }
  }

  void scroll() {
    const int notches = static_cast<int>(random_.below(41)) - 20;
    push({.wheel = {.type = SDL_MOUSEWHEEL, .y = notches, .preciseY = static_cast<float>(notches)}});
  }

  void press() {
    static const std::vector<SDL_Keycode> keys{
        SDLK_LEFT,   SDLK_RIGHT,  SDLK_UP,     SDLK_DOWN,   SDLK_HOME,      SDLK_END, SDLK_RETURN,
        SDLK_RETURN, SDLK_ESCAPE, SDLK_ESCAPE, SDLK_DELETE, SDLK_BACKSPACE, SDLK_TAB, SDLK_F1};
    constexpr std::string_view letters = "abcdefghijklmnoprstuvwxyz0123456789  ,.[]-=";
    const SDL_Keycode key =
        random_.chance(0.3) ? keys[random_.below(keys.size())] : letters[random_.below(letters.size())];
    // Pasting or typing a path is left out, like the way up.
    const bool ctrl = random_.chance(0.15) && key != 'v';
    const auto modifiers =
        static_cast<Uint16>((ctrl ? KMOD_LCTRL : 0) | (random_.chance(0.2) ? KMOD_LSHIFT : 0));
    const SDL_Keysym symbol{SDL_GetScancodeFromKey(key), key, modifiers};
    push({.key = {.type = SDL_KEYDOWN, .keysym = symbol}});
    if (!ctrl && key >= ' ' && key <= 'z' && key != '.')
      ImGui::GetIO().AddInputCharacter(key);  // SDL 2 on top of SDL 3 cannot take a pushed text event.
    push({.key = {.type = SDL_KEYUP, .keysym = {symbol.scancode, key}}});
  }

  void drop_a_file() {
    std::vector<std::filesystem::path> files(std::filesystem::directory_iterator("."), {});
    std::ranges::sort(files);
    workbench_->open({std::filesystem::absolute(files[random_.below(files.size())])});
  }

  SDL_Window* window_;
  ui::Workbench* workbench_;
  WindowLoop loop_;
  Random random_;
};

/// Returns the names of the widgets that it met. Background work ends when it will, so one seed does not
/// always take one path.
std::set<std::string> let_loose(const test::Scratch& folder, long events, test::ScreenCheck& screen,
                                const std::string& first_file = {}) {
  std::filesystem::current_path(folder.path());
  setenv("SDL_VIDEODRIVER", "dummy", 1);
  Platform platform(false);
  const Catalog catalog;
  ui::Session session(catalog.factory(), folder / "unsaved");
  ui::Workbench workbench(session, catalog, 1, folder / "settings.json");
  Monkey monkey(platform, workbench, from_environment("MONKEY_SEED", 1));
  for (long left = events; left > 0 && !testing::Test::HasFatalFailure(); --left) {
    const bool elsewhere = session.workspace() == nullptr || !session.workspace()->current().match;
    if (!first_file.empty() && elsewhere) {
      session.close();
      session.open(folder / first_file);
      while (session.workspace() == nullptr && !session.running_jobs().empty()) monkey.rest();
    }
    monkey.click_or_press();
    if (left % 5 != 0) continue;
    monkey.rest();
    screen.look(workbench.describe());
  }
  screen.expect_each_mostly_shown();
  std::printf("It met %zu widgets.\n", monkey.seen.size());
  return monkey.seen;
}

TEST(Monkey, TwentyThousandRandomClicksAndKeysBreakNothing) {
  const test::Scratch folder;
  for (const char* name :
       {"shots/server-blended-a-respawn.jsonl", "shots/drifting-clock.jsonl", "format1/capture.tickrec",
        "format1/inputs-only.jsonl", "golden/frames.tickrec", "every-joint.json", "scenes/tiled-floor.json"})
    std::filesystem::copy(test::data_path(name), folder.path());
  folder.put("bad.json", "{\"format\":");
  test::ScreenCheck screen;
  const long events = from_environment("MONKEY_EVENTS", 20'000);
  const std::set<std::string> seen = let_loose(folder, events, screen);
  EXPECT_GE(screen.kinds_checked(), events >= 20'000 ? 3U : 0U);
  EXPECT_TRUE(seen.contains("viewport"));
  EXPECT_GT(seen.size(), 100U) << "it hardly got anywhere";
}

TEST(Monkey, RandomClicksAndKeysInAMatchBreakNothing) {
  const test::Scratch folder;
  test::duel::write_logs(folder);
  test::ScreenCheck screen;
  const std::set<std::string> seen =
      let_loose(folder, from_environment("MONKEY_EVENTS", 20'000) / 4, screen, "duel");
  EXPECT_TRUE(seen.contains("peer lanes"));
  EXPECT_TRUE(seen.contains("screen ghost"));
}

}  // namespace
}  // namespace tickscope
