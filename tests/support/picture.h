// A picture's pixels, to ask where a colour is.
#pragma once

#include <algorithm>
#include <array>
#include <climits>

#include "tests/support/program.h"

namespace tickscope::test {

/// Pixels from the top left, both ends included.
struct Area {
  int left = 0;
  int top = 0;
  int right = INT_MAX;
  int bottom = INT_MAX;

  int width() const { return right - left + 1; }
  int height() const { return bottom - top + 1; }
  double x() const { return (left + right) / 2.0; }
  double y() const { return (top + bottom) / 2.0; }
};

/// The pixels of one colour, and the least area that holds them.
struct Patch : Area {
  long count = 0;
};

class Picture {
 public:
  /// `source` is a file, or `x:root` for the screen that `environment` names.
  explicit Picture(const std::string& source, const std::string& environment = "--") {
    const Finished result =
        run_program({"env", environment, "convert", source, "-strip", "-depth", "8", "ppm:-"});
    std::string format;
    if (!(std::istringstream(result.out.substr(0, 32)) >> format >> width_ >> height_))
      throw std::runtime_error("cannot read " + source + ": " + result.err);
    rgb_ = result.out.substr(result.out.size() - std::size_t{3} * width_ * height_);
  }

  int width() const { return width_; }
  int height() const { return height_; }

  /// As 0xRRGGBB.
  unsigned at(double x, double y) const {
    const auto* pixel = reinterpret_cast<const unsigned char*>(
        &rgb_.at(3 * (static_cast<std::size_t>(y) * width_ + static_cast<std::size_t>(x))));
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
  }

  /// Each channel may be `slack` off, as at a smoothed edge.
  Patch find(unsigned color, const Area& within = {}, int slack = 0) const {
    return find_where(within, [&](int x, int y) { return is_near(at(x, y), color, slack); });
  }

  /// Passes over lone pixels, as a letter's edge may have of any colour.
  Patch find_filled(unsigned color, const Area& within = {}) const {
    return find_where(within, [&](int x, int y) {
      const auto matches = [&](int right, int down) { return is_near(at(x + right, y + down), color, 1); };
      return x + 1 < width_ && y + 1 < height_ && matches(0, 0) && matches(1, 0) && matches(0, 1) &&
             matches(1, 1);
    });
  }

  bool operator==(const Picture&) const = default;

 private:
  static bool is_near(unsigned a, unsigned b, int slack) {
    const auto apart = [&](int shift) {
      return std::abs(static_cast<int>(a >> shift & 0xFF) - static_cast<int>(b >> shift & 0xFF));
    };
    return apart(0) <= slack && apart(8) <= slack && apart(16) <= slack;
  }

  template <class Test>
  Patch find_where(const Area& within, const Test& test) const {
    Patch found{{INT_MAX / 2, INT_MAX / 2, -1, -1}};
    for (int y = std::max(within.top, 0); y <= std::min(within.bottom, height_ - 1); ++y) {
      for (int x = std::max(within.left, 0); x <= std::min(within.right, width_ - 1); ++x) {
        if (test(x, y))
          found = {{std::min(found.left, x), std::min(found.top, y), std::max(found.right, x), y},
                   found.count + 1};
      }
    }
    return found;
  }

  int width_ = 0;
  int height_ = 0;
  std::string rgb_;
};

}  // namespace tickscope::test
