// Checks rows of `shots --json` against tests/data/shots/expected.json.
#pragma once

#include <gtest/gtest.h>

#include "engine/format/json/value.h"
#include "tests/support/files.h"

namespace tickscope::test {

/// `rows_of(path, flags)` returns the JSON text.
template <class Judge>
void check_expected_shots(Judge rows_of) {
  const JsonDocument cases(read_all(data_path("shots/expected.json")));
  ASSERT_GT(cases.root().size(), 0U);
  for (const JsonValue run : cases.root().items()) {
    SCOPED_TRACE(run.dump());
    std::vector<std::string> flags;
    for (const JsonValue flag : run.get("flags").items()) flags.push_back(flag.text());
    const JsonDocument rows(rows_of(data_path("shots/" + run.get("file").text()).string(), flags));
    ASSERT_EQ(rows.root().size(), 1U);
    for (const auto& [name, expected] : run.get("expect").members()) {
      const JsonValue found = rows.root()[0].get(name);
      if (expected.is_number() && found.is_number()) {
        EXPECT_NEAR(found.number(), expected.number(), 1e-3) << name;
      } else {
        EXPECT_EQ(found.dump(), expected.dump()) << name;
      }
    }
  }
}

}  // namespace tickscope::test
