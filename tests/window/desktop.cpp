#include "tests/window/desktop.h"

#include <fmt/core.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <csignal>
#include <thread>
#include <utility>

namespace tickscope::test {
namespace {

/// Only a bound on a test that has already failed. Nothing that passes depends on it.
std::chrono::seconds patience() {
  const char* chosen = std::getenv("TICKSCOPE_PATIENCE");
  return std::chrono::seconds(chosen != nullptr ? std::strtol(chosen, nullptr, 10) : 120);
}

pid_t spawn(std::vector<std::string> words) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  const pid_t child = fork();
  if (child != 0) return child;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  execvp(argv[0], argv.data());
  _exit(127);
}

int end(pid_t& child, int signal) {
  int status = 0;
  if (child == 0) return status;
  if (signal != 0) kill(child, signal);
  waitpid(std::exchange(child, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

bool Seen::is(const char* key) const {
  const auto value = root().find(key);
  return value && value->is_bool() && value->boolean();
}

long Seen::number(const char* key) const {
  const auto value = root().find(key);
  return value && value->is_number() ? static_cast<long>(value->number()) : -1;
}

std::string Seen::text(const char* key) const {
  const auto value = root().find(key);
  return value && value->is_text() ? value->text() : "";
}

bool Seen::shows(const std::string& widget) const {
  const auto widgets = root().find("widgets");
  return widgets && widgets->find(widget);
}

Area Seen::area_of(const std::string& widget) const {
  const JsonValue box = root().get("widgets").get(widget);
  const auto at = [&](int i) { return static_cast<int>(std::lround(box[i].number())); };
  return {at(0), at(1), at(2) - 1, at(3) - 1};
}

bool Seen::reads(const std::string& words) const { return text("text").find(words) != std::string::npos; }

Desktop::Desktop(int width, int height, int scale) : scale_(scale) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
  server_ = spawn({"Xvfb", "-displayfd", std::to_string(ends[1]), "-screen", "0",
                   fmt::format("{}x{}x24", width, height), "-nolisten", "tcp", "-noreset"});
  close(ends[1]);
  display_ = "DISPLAY=:";
  for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) display_ += digit;
  close(ends[0]);
  if (display_.ends_with(':')) throw std::runtime_error("Xvfb did not start; `./dev test` installs it");
}

Desktop::~Desktop() {
  end(program_, SIGKILL);
  end(game_, SIGTERM);
  end(server_, SIGTERM);
}

void Desktop::launch(const std::vector<std::string>& arguments) {
  std::vector<std::string> command{"SDL_VIDEODRIVER=x11", TICKSCOPE_PROGRAM};
  command.insert(command.end(), arguments.begin(), arguments.end());
  launch_command(command);
  // With no window manager, nobody else gives it the keyboard.
  xdotool({"search", "--sync", "--name", "Tickscope", "windowfocus", "--sync"});
}

void Desktop::launch_command(const std::vector<std::string>& command) {
  std::filesystem::remove(folder / ".probe");
  std::vector<std::string> words{"env",
                                 "-C",
                                 folder.path(),
                                 display_,
                                 "GDK_SCALE=",
                                 fmt::format("TICKSCOPE_SCALE={}", scale_),
                                 "XDG_CONFIG_HOME=",
                                 "HOME=" + folder.path().string(),
                                 "XDG_STATE_HOME=" + (folder / ".state").string(),
                                 "TICKSCOPE_PROBE=" + (folder / ".probe").string()};
  words.insert(words.end(), command.begin(), command.end());
  program_ = spawn(words);
  wait("the window", [](const Seen& now) { return now.shows("File"); });
}

int Desktop::quit() {
  key("ctrl+q");
  return end(program_, 0);
}

int Desktop::signal_program(int signal) { return end(program_, signal); }

long Desktop::peak_mb() const {
  const std::string status = read_all(fmt::format("/proc/{}/status", program_));
  return std::stol(status.substr(status.find("VmHWM:") + 6)) / 1024;
}

void Desktop::start_game(std::vector<std::string> words) {
  words.insert(words.begin(), {"env", "-C", folder.path()});
  game_ = spawn(std::move(words));
}

int Desktop::signal_game(int signal) { return end(game_, signal); }

Seen Desktop::seen() const { return Seen(read_all(folder / ".probe")); }

Seen Desktop::wait(const std::string& what, const std::function<bool(const Seen&)>& reached) const {
  for (const auto deadline = std::chrono::steady_clock::now() + patience();;
       std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
    Seen now = seen();
    if (reached(now)) return now;
    siginfo_t ended{};
    waitid(P_PID, program_, &ended, WEXITED | WNOHANG | WNOWAIT);
    if (ended.si_pid == 0 && std::chrono::steady_clock::now() < deadline) continue;
    screenshot("failure");
    throw std::runtime_error(fmt::format("{} while waiting for {}; its last state was {}",
                                         ended.si_pid != 0 ? "the program ended" : "gave up", what,
                                         now.root().dump()));
  }
}

Seen Desktop::wait_idle() const {
  return wait("background work to end", [](const Seen& now) { return now.is("open") && !now.is("busy"); });
}

void Desktop::xdotool(std::vector<std::string> words) const {
  words.insert(words.begin(), {"env", display_, "xdotool"});
  if (const Finished result = run_program(words); result.status != 0)
    throw std::runtime_error("xdotool failed: " + result.err);
}

void Desktop::point_at(const std::string& widget, double across, double down) const {
  const auto place_in = [&](const Seen& now) {
    const JsonValue box = now.root().get("widgets").get(widget);
    return std::pair(std::lround(std::lerp(box[0].number(), box[2].number(), across)),
                     std::lround(std::lerp(box[1].number(), box[3].number(), down)));
  };
  // A panel may take a few frames to find its layout, so it moves again until the widget is still under it.
  wait(widget, [&](const Seen& now) {
    if (!now.shows(widget)) return false;
    const auto [x, y] = place_in(now);
    if (now.root().get("mouse_x").number() == x && now.root().get("mouse_y").number() == y) return true;
    xdotool({"mousemove", std::to_string(x), std::to_string(y + title_height)});
    return false;
  });
}

void Desktop::click(const std::string& widget, double across, double down) const {
  point_at(widget, across, down);
  xdotool({"click", "1"});
}

void Desktop::right_click(const std::string& widget, double across, double down) const {
  point_at(widget, across, down);
  xdotool({"click", "3"});
}

void Desktop::set_keyboard(const std::string& layout) const {
  // xdotool has a keyboard of its own, which the server makes at its first key.
  key("Shift_L");
  if (const Finished result = run_program({"env", display_, "setxkbmap", layout}); result.status != 0)
    throw std::runtime_error("setxkbmap failed: " + result.err);
}

void Desktop::choose_file(const std::string& name) const {
  wait("the file dialog", [](const Seen& now) { return now.shows("file name"); });
  xdotool({"type", name});
  key("Return");
  wait("the file dialog to close", [](const Seen& now) { return !now.shows("accept"); });
}

void Desktop::screenshot(const std::string& name) const {
  const char* kept = std::getenv("TICKSCOPE_SCREENSHOTS");
  if (kept == nullptr) return;
  std::filesystem::create_directories(kept);
  // Without a GPU, the time to draw a frame grows with its pixels.
  std::this_thread::sleep_for(std::chrono::milliseconds(400) * scale_ * scale_);
  run_program({"env", display_, "import", "-window", "root", fmt::format("{}/{}.png", kept, name)});
}

Patch Desktop::find(unsigned color, const std::string& widget) const {
  const Area area = widget.empty()
                        ? Area{}
                        : wait(widget, [&](const Seen& now) { return now.shows(widget); }).area_of(widget);
  return picture().find(color, area);
}

}  // namespace tickscope::test
