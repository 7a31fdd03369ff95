// Reads back what a recorder wrote.
#pragma once

#include <gtest/gtest.h>
#include <tickscope/recorder.h>

#include "engine/format/jsonl/reader.h"
#include "engine/store/recording.h"
#include "tests/support/files.h"

namespace tickscope::test {

/// `open_recording` would do, but it brings the debugger's Box2D allocator with it, and these tests want a
/// game's.
class Captures : public testing::Test {
 protected:
  static Recording open(const std::filesystem::path& path) {
    if (path.extension() == ".tickrec") return Recording(File::open(path));
    const auto copy = File::temporary(path.string());
    Warnings warnings;
    Progress progress;
    read_jsonl(
        File::open(path),
        [&](const Header& header, IdTableRef ids) {
          return make_writer(copy, Encoding::tickrec, header, std::move(ids));
        },
        warnings, progress);
    return Recording(copy);
  }

  template <class Kind>
  static std::vector<Kind> notes_in(const Recording& recording) {
    std::vector<Kind> found;
    recording.read_notes([&](const Note& note) {
      if (const Kind* wanted = std::get_if<Kind>(&note)) found.push_back(*wanted);
    });
    return found;
  }

  Scratch folder;
  std::vector<std::string> problems;
  RecorderOptions options{.on_problem = [this](const std::string& text) { problems.push_back(text); }};
};

}  // namespace tickscope::test
