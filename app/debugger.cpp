#include "tickscope/debugger.h"

#include <cstdio>

#include "app/commands/commands.h"
#include "app/console.h"
#include "engine/games/catalog.h"
#include "engine/platform/signals.h"
#include "engine/platform/terminal.h"

namespace tickscope {

int run_debugger(int argc, const char* const* argv, std::vector<OwnGame> games) {
  join_terminal();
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
