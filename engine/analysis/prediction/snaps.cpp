#include "engine/analysis/prediction/snaps.h"

namespace tickscope::prediction {

void Snaps::begin(std::optional<Snap> snap) {
  under_way_ = true;
  snap_ = snap;
}

void Snaps::end(std::optional<Vec2d> at, std::vector<Misprediction>& found) {
  if (!std::exchange(under_way_, false)) return;
  // A replay that goes wrong moves the body itself, unless the move is that of an earlier misprediction.
  if (answered_.empty() && made_) answer_if([&](const Open& open) { return open.misprediction == made_; });
  if (snap_ && at) {
    snap_->to = *at;
    for (const std::size_t index : answered_) found[index].snap = snap_;
  }
  answered_.clear();
  made_.reset();
}

void Snaps::add(std::size_t misprediction, std::int64_t number, std::optional<std::size_t> parted) {
  if (!parted) {
    answered_.push_back(misprediction);
    return;
  }
  open_.push_back({misprediction, number, *parted});
  if (under_way_) made_ = misprediction;
}

template <class Test>
void Snaps::answer_if(Test test) {
  for (const Open& open : open_) {
    if (under_way_ && test(open)) answered_.push_back(open.misprediction);
  }
  std::erase_if(open_, test);
}

// With no correction under way, the two sides have met again by themselves, as at a wall.
void Snaps::agree(std::size_t step) {
  answer_if([&](const Open& open) { return open.parted <= step; });
}

void Snaps::acknowledge(std::int64_t number) {
  answer_if([&](const Open& open) { return open.number <= number; });
}

}  // namespace tickscope::prediction
