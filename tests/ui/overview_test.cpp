// The order of a match's findings.
#include "ui/model/findings/overview.h"

#include <gtest/gtest.h>

#include "engine/analysis/desync/findings.h"
#include "engine/analysis/glitches/findings.h"
#include "engine/analysis/prediction/findings.h"
#include "engine/analysis/shots/findings.h"

namespace tickscope::ui {
namespace {

class Faults final : public FindingSource {
 public:
  Faults(const FindingKind& kind, std::size_t count)
      : kind_(&kind),
        list_(std::make_shared<FindingList>(
            std::vector(count, Finding{.kind = &kind, .cause = kind.causes[0].name}))) {}
  const FindingKind& kind() const override { return *kind_; }
  FindingsRef findings() const override { return list_; }

 private:
  const FindingKind* kind_;
  FindingsRef list_;
};

std::string order_of(std::size_t desyncs, std::size_t shots, std::size_t corrections,
                     std::size_t glitches = 0) {
  const Faults a(desync_kind, desyncs);
  const Faults b(shot_kind, shots);
  const Faults c(correction_kind, corrections);
  const Faults d(glitch_kind, glitches);
  std::string order;
  for (const FindingGroup& group : groups_of(std::array<const FindingSource*, 4>{&a, &b, &c, &d}))
    order += group.source->kind().title[0];
  return order;
}

TEST(Overview, AStrayShotDoesNotHideACommonFaultAndNothingHidesADesync) {
  EXPECT_EQ(order_of(0, 5, 44), "SC");
  EXPECT_EQ(order_of(0, 1, 44), "CS");
  EXPECT_EQ(order_of(1, 1, 44), "DCS");
  EXPECT_EQ(order_of(0, 1, 0, 44), "SG");
}

}  // namespace
}  // namespace tickscope::ui
