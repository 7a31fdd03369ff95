// Every command. Each is made in the file of its name.
#pragma once

#include "app/command.h"

namespace tickscope::commands {

std::unique_ptr<Command> window();
std::unique_ptr<Command> record();
/// `collect`, which names a namespace.
std::unique_ptr<Command> collect_logs();
std::unique_ptr<Command> info();
std::unique_ptr<Command> state();
std::unique_ptr<Command> verify();
std::unique_ptr<Command> diff();
std::unique_ptr<Command> find();
std::unique_ptr<Command> shots();
std::unique_ptr<Command> tune();
std::unique_ptr<Command> corrections();
std::unique_ptr<Command> desync();
std::unique_ptr<Command> report();
std::unique_ptr<Command> glitches();
std::unique_ptr<Command> minimize();
std::unique_ptr<Command> cure();
/// `export`, which is a keyword.
std::unique_ptr<Command> export_file();
std::unique_ptr<Command> convert();
std::unique_ptr<Command> render();

/// The window comes first.
inline std::vector<std::unique_ptr<Command>> all() {
  std::vector<std::unique_ptr<Command>> made;
  for (const auto make :
       {window, record, collect_logs, info, state, verify, diff, find, shots, tune, corrections, desync,
        report, glitches, minimize, cure, export_file, convert, render}) {
    made.push_back(make());
  }
  return made;
}

}  // namespace tickscope::commands
