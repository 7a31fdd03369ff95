#include "tickscope/debugger.h"

#include <csignal>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/signals.h"

namespace tickscope {

int run_debugger(int argc, const char* const* argv, std::vector<OwnGame> games) {
  // A file that outgrows its size limit then fails to write, as on a full disk, and the user is told.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const SignalWatch signals;
    const Catalog catalog(std::move(games));
    const Exit status = run_command_line(argc, argv, commands::all(), catalog);
    if (std::fflush(stdout) != 0) throw FileError("cannot write to standard output");
    return raw(status);
  } catch (const std::exception& error) {
    print_error(error.what());
    return raw(Exit::bad_input);
  }
}

}  // namespace tickscope
