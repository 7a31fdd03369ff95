// A fixture for tests that run the program on files in a scratch folder.
#pragma once

#include <gtest/gtest.h>

#include "engine/format/json/value.h"
#include "tests/support/program.h"

namespace tickscope::test {

inline bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

/// The named members of an object, as JSON, with a space between them.
inline std::string pick(JsonValue object, std::initializer_list<const char*> keys) {
  std::string text;
  for (const char* key : keys) text += (text.empty() ? "" : " ") + object.get(key).dump();
  return text;
}

class Cli : public testing::Test {
 protected:
  void SetUp() override {
    folder.put("ball.json", R"({"format": "tickscope-scene", "version": 1, "bodies": [
      {"id": 1, "kind": "static", "position": [0, -0.5], "shapes": [{"box": [40, 1]}]},
      {"id": 2, "name": "ball", "kind": "dynamic", "position": [0, 5], "shapes": [{"circle": 0.5}]}]})");
    folder.put("push.jsonl",
               R"({"type":"input","tick":10,"actions":[{"do":"impulse","body":2,"value":[1,0]}]})");
  }

  /// Runs a shell script in the folder. `$T` is the program, and `$DATA` is tests/data.
  Finished shell(const std::string& script) const {
    return run_program({"sh", "-c", R"(cd "$1" || exit; T=$0; DATA=$2; )" + script, program_under_test(),
                        folder.path(), data_path("")});
  }
  Finished run(const std::string& arguments) const { return shell(R"("$T" )" + arguments); }

  /// Standard output, having checked the status.
  std::string output(const std::string& arguments, int status = 0) const {
    const Finished finished = run(arguments);
    EXPECT_EQ(finished.status, status) << arguments << "\n" << finished.err;
    return finished.out;
  }
  void succeed(const std::string& arguments) const { output(arguments); }
  JsonDocument json(const std::string& arguments, int status = 0) const {
    return JsonDocument(output(arguments + " --json", status));
  }
  std::string fields(const std::string& arguments, std::initializer_list<const char*> keys,
                     int status = 0) const {
    return pick(json(arguments, status).root(), keys);
  }
  void expect_refused(const std::string& arguments, const std::string& reason) const {
    const Finished finished = run(arguments);
    EXPECT_EQ(finished.status, 2) << arguments;
    EXPECT_EQ(finished.out, "") << arguments;
    EXPECT_TRUE(contains(finished.err, reason)) << arguments << "\n" << finished.err;
  }
  std::string read(const std::string& name) const { return read_all(folder / name); }
  std::ptrdiff_t file_count() const {
    return std::distance(std::filesystem::directory_iterator(folder.path()), {});
  }

  Scratch folder;
};

}  // namespace tickscope::test
