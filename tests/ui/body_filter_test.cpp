#include "ui/model/body_filter.h"

#include "tests/support/yard.h"
#include "tests/ui/session_fixture.h"

namespace tickscope::ui {
namespace {

using BodyFilters = SessionFixture;

TEST_F(BodyFilters, ReadWordsAndTestsOfFields) {
  open(scratch.put("yard.jsonl", test::yard_log()));
  const Frame frame = current().recording().frame(Tick{60});
  for (const auto& [text, wanted] : std::map<std::string, std::string>{{"", "12345"},
                                                                       {" Crate ", "23"},
                                                                       {"blue", "5"},
                                                                       {"stun", "5"},
                                                                       {"health", "45"},
                                                                       {"health<20", "5"},
                                                                       {"health <= 15", "5"},
                                                                       {"health < 15", ""},
                                                                       {"health>=15", "45"},
                                                                       {"health != 15", "4"},
                                                                       {"health <", "45"},
                                                                       {"state = idle", "4"},
                                                                       {"ann health > 0", "4"},
                                                                       {"health > 0 state==stunned", "5"},
                                                                       {"state < 3", ""},
                                                                       {"<", ""}}) {
    const BodyQuery query({.text = text});
    std::string listed;
    for (const LayoutBody& body : frame.bodies())
      listed += query.passes(*body.def, frame, current().notes().game.fields) ? body.def->id_text() : "";
    EXPECT_EQ(listed, wanted) << text;
  }
}

}  // namespace
}  // namespace tickscope::ui
