#include "engine/platform/signals.h"

#include "engine/platform/output_file.h"
#include "engine/platform/windows/win32.h"

namespace tickscope {
namespace {

/// Windows calls it on a thread of its own.
BOOL WINAPI on_console_event(DWORD event) {
  if (!GracefulStop::request()) {
    PartialPath::remove_all_for_exit();
    TerminateProcess(GetCurrentProcess(), CONTROL_C_EXIT);
  }
  // When the console closes, the process ends as soon as this returns, or after five seconds.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

SignalWatch::SignalWatch() { SetConsoleCtrlHandler(on_console_event, TRUE); }

SignalWatch::~SignalWatch() { SetConsoleCtrlHandler(on_console_event, FALSE); }

void block_signals_on_this_thread() {}

}  // namespace tickscope
