// This process, and the running of other programs.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace tickscope {

std::uint64_t process_id();

enum class ProgramEnd : std::uint8_t { succeeded, failed, not_started };

/// Runs `words[0]`, found on the PATH, inside `folder`, with no shell. Its errors go to the file `log` there.
/// `waiting` is called often until it ends; if that throws, the program is killed.
ProgramEnd run_program(std::vector<std::string> words, const std::filesystem::path& folder,
                       const std::string& log, const std::function<void()>& waiting);

}  // namespace tickscope
