// Ends the program cleanly on Ctrl+C, SIGTERM and SIGHUP, or on Windows when its console closes.
#pragma once

#include <functional>
#include <thread>

namespace tickscope {

/// While it lives, those signals remove all half-written files, and then end the process as they would have.
/// A signal that the process ignores, as under nohup, or handles itself, is left so. Only one may live at a
/// time. From then on, a file that outgrows its size limit fails to write, as on a full disk.
class SignalWatch {
 public:
  SignalWatch();
  SignalWatch(const SignalWatch&) = delete;
  SignalWatch& operator=(const SignalWatch&) = delete;
  ~SignalWatch();

 private:
  std::thread watcher_;
};

/// While it lives, the SignalWatch calls `stop` instead, on its own thread, so that a recording can be
/// finished. That goes for SIGINT too in a shell's background job, which starts by ignoring it.
class GracefulStop {
 public:
  explicit GracefulStop(std::function<void()> stop);
  GracefulStop(const GracefulStop&) = delete;
  GracefulStop& operator=(const GracefulStop&) = delete;
  ~GracefulStop();

  /// Calls the `stop` of the one that lives. False if none does.
  static bool request();
};

/// For a thread inside someone's game. The game's signals are not for it, and those that a failed write
/// raises would end the game.
void block_signals_on_this_thread();

}  // namespace tickscope
