// Runs the built program, or any other, and collects what it printed.
#pragma once

#include <sys/wait.h>

#include <vector>

#include "tests/support/files.h"

namespace tickscope::test {

struct Finished {
  int status = -1;  ///< 128 and up for a signal.
  std::string out;
  std::string err;
};

inline std::string quoted(const std::string& word) {
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return text + "'";
}

inline Finished run_program(const std::vector<std::string>& words) {
  const Scratch scratch;
  std::string line;
  for (const std::string& word : words) line += test::quoted(word) + " ";
  line += "</dev/null >" + test::quoted(scratch / "out") + " 2>" + test::quoted(scratch / "err");
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_all(scratch / "out"),
          read_all(scratch / "err")};
}

#ifdef TICKSCOPE_PROGRAM
/// The one that was built, unless $TICKSCOPE_UNDER_TEST names another, such as a script that runs Wine.
inline std::string program_under_test() {
  const char* chosen = std::getenv("TICKSCOPE_UNDER_TEST");
  return chosen != nullptr ? chosen : TICKSCOPE_PROGRAM;
}

inline Finished run_tickscope(std::vector<std::string> words) {
  words.insert(words.begin(), program_under_test());
  return run_program(words);
}
#endif

}  // namespace tickscope::test
