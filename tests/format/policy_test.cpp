// A policy's `parts`, a name under which a released file may hold anything.
#include <gtest/gtest.h>

#include "engine/format/json/scene_json.h"

namespace tickscope {
namespace {

Policy policy_from(const std::string& text) { return read_as<Policy>(JsonDocument(text).root()); }

std::string policy_text(const Policy& policy) {
  JsonWriter out;
  write(out, policy);
  return out.text();
}

TEST(PolicyJson, PartsAreKeptInOrderAndWrittenOnlyIfThereAreAny) {
  const Policy policy = policy_from(R"({"parts":["head","body"],"own":1})");
  EXPECT_EQ(policy, (Policy{.extra = R"("own":1)", .parts = {"head", "body"}}));
  EXPECT_EQ(policy_from(policy_text(policy)), policy);
  EXPECT_EQ(policy_from(R"({"parts":[]})"), Policy{});
  EXPECT_EQ(policy_text({}),
            R"({"time":"view","max_rewind_ms":500,"history_ms":1000,"tolerance_ms":200,"offset_ms":0})");
}

TEST(PolicyJson, AnythingElseUnderThatNameStaysAnUnknownFieldUntilPartsAreGiven) {
  for (const std::string value : {"3", "null", R"("head")", R"(["head",1])", R"({"head":2})"}) {
    Policy policy = policy_from(R"({"parts":)" + value + "}");
    EXPECT_EQ(policy, (Policy{.extra = R"("parts":)" + value}));
    EXPECT_EQ(policy_from(policy_text(policy)), policy);
    policy.parts = {"legs"};
    EXPECT_TRUE(policy_text(policy).ends_with(R"("offset_ms":0,"parts":["legs"]})")) << policy_text(policy);
  }
}

}  // namespace
}  // namespace tickscope
