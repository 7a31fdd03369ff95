#include "engine/model/id_table.h"

#include <gtest/gtest.h>

namespace tickscope {
namespace {

TEST(IdTable, AnIdThatFitsIsItsOwnNumberUnlessThatWasGivenAway) {
  IdTable ids;
  EXPECT_EQ(ids.number_for(Key::of(7)), 7U);
  EXPECT_EQ(ids.number_for(IdTable::first_alias + 1), IdTable::first_alias + 1);
  EXPECT_EQ(ids.number_for(Key::of("7")), IdTable::first_alias);
  EXPECT_EQ(ids.number_for(IdTable::first_alias), IdTable::first_alias + 2);
  EXPECT_EQ(ids.written(IdTable::first_alias + 2), Key::of(IdTable::first_alias));
  EXPECT_EQ(ids.find_typed("7"), IdTable::first_alias);
  EXPECT_EQ(ids.find(Key::of(-1)), std::nullopt);
}

TEST(IdTable, AnIdGoesFromOneLogToAnotherAsItWasWritten) {
  IdTable one;
  IdTable other;
  const BodyId red{one.number_for(Key::of("red"))};
  const BodyId blue{one.number_for(Key::of("blue"))};
  const BodyId blue_there{other.number_for(Key::of("blue"))};
  EXPECT_EQ(translate(blue, one, other), blue_there);
  EXPECT_EQ(translate(red, one, other), std::nullopt);
  EXPECT_EQ(translate(BodyId{7}, one, other), BodyId{7});
}

}  // namespace
}  // namespace tickscope
