// The broad phase: a tree of boxes that is built once and asked which of them meet another.
#pragma once

#include <span>
#include <vector>

#include "tickscope/model/geometry.h"

namespace tickscope {

struct Box {
  static constexpr double farthest = std::numeric_limits<double>::max();
  Vec2d low{farthest, farthest};
  Vec2d high{-farthest, -farthest};

  static Box around(Vec2d point, double radius) { return Box{point, point}.grown(radius); }
  bool operator==(const Box&) const = default;
  bool empty() const { return low.x > high.x; }
  Box grown(double by) const { return {low - Vec2d{by, by}, high + Vec2d{by, by}}; }
  void add(const Box& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
  }
  bool meets(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
  }
  /// Around this box as it lies once turned to this x axis and moved to this origin.
  Box placed(Vec2d origin, Vec2d x_axis) const {
    const Vec2d half = (high - low) / 2.0;
    const Vec2d own = low + half;
    const Vec2d middle = origin + (x_axis * own.x + perpendicular(x_axis) * own.y);
    const Vec2d axis{std::abs(x_axis.x), std::abs(x_axis.y)};
    const Vec2d extent{dot(axis, half), axis.y * half.x + axis.x * half.y};
    return {middle - extent, middle + extent};
  }
  /// From the box's nearest point to `point`; zero inside it.
  Vec2d offset_to(Vec2d point) const {
    return point - Vec2d{std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y)};
  }
};

class BoxTree {
 public:
  struct Item {
    Box box;
    std::size_t index = 0;
    bool operator==(const Item&) const = default;
  };

  BoxTree() = default;
  explicit BoxTree(std::vector<Item> items) : items_(std::move(items)), spans_(items_.size()) {
    build(0, items_.size());
  }

  /// Calls `take` with the index of each item that meets the box.
  template <class Take>
  void query(const Box& box, const Take& take) const {
    search([&](const Box& other) { return other.meets(box); }, take);
  }
  /// Likewise for each item whose box `wanted` accepts. It must accept any box around one that it accepts,
  /// and may grow stricter as items are found. Items come roughly in order along `way`.
  template <class Wanted, class Take>
  void search(const Wanted& wanted, const Take& take, Vec2d way = {}) const {
    visit(0, items_.size(), wanted, take, way);
  }
  Box bounds() const { return items_.empty() ? Box{} : spans_[items_.size() / 2]; }

 private:
  static bool is_wide(const Box& box) { return box.high.x - box.low.x > box.high.y - box.low.y; }

  // A range's middle item is its node, and the halves on either side are its children.
  void build(std::size_t begin, std::size_t end) {
    if (begin == end) return;
    const std::size_t middle = (begin + end) / 2;
    const std::span range = std::span(items_).subspan(begin, end - begin);
    Box& all = spans_[middle];
    for (const Item& item : range) all.add(item.box);
    const bool wide = is_wide(all);
    std::nth_element(range.begin(), range.begin() + static_cast<std::ptrdiff_t>(middle - begin), range.end(),
                     [wide](const Item& a, const Item& b) {
                       return wide ? a.box.low.x < b.box.low.x : a.box.low.y < b.box.low.y;
                     });
    build(begin, middle);
    build(middle + 1, end);
  }

  template <class Wanted, class Take>
  void visit(std::size_t begin, std::size_t end, const Wanted& wanted, const Take& take, Vec2d way) const {
    const std::size_t middle = (begin + end) / 2;
    if (begin == end || !wanted(spans_[middle])) return;
    if (wanted(items_[middle].box)) take(items_[middle].index);
    const bool back = way != Vec2d{} && (is_wide(spans_[middle]) ? way.x : way.y) < 0;
    visit(back ? middle + 1 : begin, back ? end : middle, wanted, take, way);
    visit(back ? begin : middle + 1, back ? middle : end, wanted, take, way);
  }

  std::vector<Item> items_;
  std::vector<Box> spans_;
};

}  // namespace tickscope
