// The files in tests/data/format1 are version 1 of the formats as released. They are never written again.
#include "tests/app/cli.h"

namespace tickscope::test {
namespace {

using Format1 = Cli;

/// Later versions may add members, so only the expected ones are compared.
void expect_holds(JsonValue found, JsonValue expected) {
  if (expected.is_object()) {
    for (const auto& [key, value] : expected.members()) expect_holds(found.get(key), value);
  } else if (expected.is_array()) {
    ASSERT_EQ(found.size(), expected.size()) << expected.path();
    for (std::size_t i = 0; i < expected.size(); ++i) expect_holds(found[i], expected[i]);
  } else {
    EXPECT_EQ(found.dump(), expected.dump()) << expected.path();
  }
}

std::string fixture(const std::string& name) { return test::quoted(data_path("format1/" + name)); }

TEST_F(Format1, FilesInBothEncodingsGiveTheirExpectedOutput) {
  const JsonDocument runs(read_all(data_path("format1/expected.json")));
  ASSERT_GT(runs.root().size(), 0U);
  for (const JsonValue entry : runs.root().items()) {
    for (const char* extension : {".tickrec", ".jsonl"}) {
      const std::string arguments =
          entry.get("command").text() + " " + fixture(entry.get("file").text() + extension);
      SCOPED_TRACE(arguments);
      expect_holds(json(arguments).root(), entry.get("output"));
    }
  }
}

TEST_F(Format1, BothEncodingsHoldTheSameRecords) {
  for (const std::string name : {"replay", "inputs-only", "capture"}) {
    succeed("convert " + fixture(name + ".tickrec") + " from-binary.jsonl");
    succeed("convert " + fixture(name + ".jsonl") + " from-text.jsonl");
    EXPECT_EQ(read("from-binary.jsonl"), read("from-text.jsonl")) << name;
  }
}

}  // namespace
}  // namespace tickscope::test
