// tickscope.com, which runs the tickscope.exe beside it and gives its exit status.
//
// That one is a window program, so that a double click opens no console, and shells do not wait for those.
// When the user types `tickscope`, they take a .com before a .exe.
#include <cstdio>
#include <string>

#include "engine/platform/windows/win32.h"

namespace {

std::wstring path_of_program() {
  std::wstring path(32'768, 0);
  path.resize(GetModuleFileNameW(nullptr, path.data(), 32'768));
  return path.substr(0, path.rfind(L'.')) + L".exe";
}

/// tickscope.exe hears of Ctrl+C too, and ends in its own time.
BOOL WINAPI wait_for_program(DWORD event) {
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

/// So that whoever kills this kills tickscope.exe too.
tickscope::Handle make_job() {
  tickscope::Handle job(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return job;
}

}  // namespace

int main() {
  SetConsoleCtrlHandler(wait_for_program, TRUE);
  const tickscope::Handle job = make_job();
  STARTUPINFOW start{.cb = sizeof start,
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                     .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                     .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION started{};
  if (CreateProcessW(path_of_program().c_str(), GetCommandLineW(), nullptr, nullptr, TRUE, CREATE_SUSPENDED,
                     nullptr, nullptr, &start, &started) == 0) {
    std::fprintf(stderr,
                 "tickscope: cannot start tickscope.exe, which must be beside tickscope.com (error %lu)\n",
                 GetLastError());
    return 2;
  }
  AssignProcessToJobObject(job.get(), started.hProcess);
  ResumeThread(started.hThread);
  WaitForSingleObject(started.hProcess, INFINITE);
  DWORD status = 2;
  GetExitCodeProcess(started.hProcess, &status);
  return static_cast<int>(status);
}
