#include "engine/format/json/lone_hash.h"

#include <gtest/gtest.h>

namespace tickscope {
namespace {

TEST(LoneHash, IsTakenOnlyWhereParsingCouldSayNothingElse) {
  EXPECT_EQ(lone_hash(R"("hash":"9fA0")"), "9fA0");
  EXPECT_EQ(lone_hash(R"("hash":4071)"), "4071");
  for (const char* extra :
       {R"("hash":)", R"("hash":")", R"("hash":07)", R"("hash":1.0)", R"("hash":null)",
        R"("hash":"a","b":"c")", R"("hash":"a\")", R"("hash":99999999999999999999)", R"("sum":1)"})
    EXPECT_EQ(lone_hash(extra), std::nullopt) << extra;
}

}  // namespace
}  // namespace tickscope
