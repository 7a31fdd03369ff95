#include "engine/analysis/prediction/snaps.h"

namespace tickscope::prediction {

void Snaps::begin(std::optional<Snap> snap) {
  under_way_ = true;
  snap_ = snap;
}

void Snaps::end(std::optional<Vec2d> at, std::vector<Misprediction>& found) {
  if (!std::exchange(under_way_, false)) return;
  if (snap_ && at) {
    snap_->to = *at;
    const auto give = [&](std::size_t index) {
      std::optional<Snap>& kept = found[index].snap;
      if (!kept || kept->distance() < snap_->distance()) kept = snap_;
    };
    for (const Open& each : answered_) {
      if (!each.by_replay || !made_) give(each.misprediction);
    }
    // A replay that goes wrong moves the body itself, unless the move is that of a wrong first pass.
    if (made_ && std::ranges::all_of(answered_, &Open::by_replay)) give(*made_);
  }
  answered_.clear();
  made_.reset();
}

void Snaps::add(std::size_t misprediction, std::int64_t number, std::optional<std::size_t> parted) {
  if (!parted) {
    answered_.push_back({misprediction});
    return;
  }
  open_.push_back({misprediction, number, *parted, under_way_});
  if (!under_way_) return;
  made_ = misprediction;
  last_made_ = open_.back();
}

void Snaps::meet_again(std::int64_t number) {
  if (under_way_ && last_made_ && last_made_->number == number) made_ = last_made_->misprediction;
}

template <class Test>
void Snaps::answer_if(Test test) {
  for (const Open& open : open_) {
    if (under_way_ && test(open)) answered_.push_back(open);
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
