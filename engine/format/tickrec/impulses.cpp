#include "engine/format/tickrec/impulses.h"

#include <utility>

namespace tickscope::tickrec {
namespace {

/// Momentum along x and y, and angular momentum times the body's lever, which has the same unit.
struct Momentum {
  double x = 0;
  double y = 0;
  double turn = 0;

  friend Momentum operator-(const Momentum& a, const Momentum& b) {
    return {a.x - b.x, a.y - b.y, a.turn - b.turn};
  }
  friend Momentum operator*(double k, const Momentum& a) { return {k * a.x, k * a.y, k * a.turn}; }
  friend double dot(const Momentum& a, const Momentum& b) { return a.x * b.x + a.y * b.y + a.turn * b.turn; }
};

constexpr std::uint32_t no_link = UINT32_MAX;

int exponent_field(float value) { return static_cast<int>(std::bit_cast<std::uint32_t>(value) >> 23 & 0xFF); }
int exponent_field(double value) {
  return static_cast<int>(std::bit_cast<std::uint64_t>(value) >> 52 & 0x7FF);
}

/// Gives the body with the fewest impulses left to store. Taking that one next leaves the fewest that no
/// equation predicts.
class BodyQueue {
 public:
  explicit BodyQueue(std::size_t most_pushes) : nodes_(most_pushes) { tops_.fill(no_link); }

  void push(std::uint32_t body, std::uint32_t count) {
    const std::uint32_t level = std::min(count, levels - 1);
    nodes_[used_] = {body, std::exchange(tops_[level], used_)};
    ++used_;
    filled_ |= 1U << level;
  }
  bool empty() const { return filled_ == 0; }
  std::uint32_t pop() {
    const int level = std::countr_zero(filled_);
    const Node node = nodes_[tops_[level]];
    tops_[level] = node.below;
    filled_ ^= (node.below == no_link ? 1U : 0U) << level;
    return node.body;
  }

 private:
  static constexpr std::uint32_t levels = 16;
  struct Node {
    std::uint32_t body;
    std::uint32_t below;
  };

  std::vector<Node> nodes_;
  std::array<std::uint32_t, levels> tops_{};
  std::uint32_t used_ = 0;
  std::uint32_t filled_ = 0;
};

template <class Stream>
class ImpulseCoder {
 public:
  ImpulseCoder(Stream& stream, const BodiesInStep& bodies, std::span<const LoadedPoint> points)
      : stream_(&stream),
        points_(points),
        links_(2 * points.size()),
        coded_(points.size()),
        queue_(bodies.responses.size() + points.size()) {
    balances_.reserve(bodies.responses.size());
    for (std::size_t i = 0; i < bodies.responses.size(); ++i)
      balances_.push_back(balance_of(bodies.responses[i], bodies.before[i], bodies.after[i]));
    for (std::uint32_t end = 0; end < links_.size(); ++end) {
      const LoadedPoint& point = points[end / 2];
      Balance& balance = balances_[point.bodies[end % 2]];
      links_[end] = std::exchange(balance.last_end, end);
      balance.open += count_of(point);
    }
  }

  void run() {
    for (std::uint32_t body = 0; body < balances_.size(); ++body) enqueue(body);
    while (!queue_.empty()) {
      Balance& balance = balances_[queue_.pop()];
      if (balance.waiting) code_body(balance);
    }
    for (std::size_t i = 0; i < points_.size(); ++i) {
      if (coded_[i] != 0) continue;
      const LoadedPoint& point = points_[i];
      if ((point.parts & LoadedPoint::normal_part) != 0) code_whole(point.contact->normal_impulse, false);
      if ((point.parts & LoadedPoint::tangent_part) != 0) code_whole(point.contact->tangent_impulse, true);
    }
  }

 private:
  struct Balance {
    Momentum rest;  ///< What the impulses that are not yet stored must add up to.
    double scale;   ///< The size of the terms in `rest`, which its rounding error goes with.
    Float2 center;
    float lever;
    std::uint32_t last_end = no_link;  ///< An end is twice a point's number, plus 1 for its second body.
    std::uint32_t open = 0;            ///< How many of its impulses are not yet stored.
    bool waiting;
  };

  struct Unknown {
    Momentum effect;  ///< Of one unit of it.
    Momentum own;     ///< The part of that which no impulse chosen before it could have had.
    double size;      ///< `own`, squared.
    float* value;
    bool tangent;
  };

  static std::uint32_t count_of(const LoadedPoint& point) { return (point.parts + 1) / 2; }

  static Balance balance_of(const BodyResponse& body, const BodyMotion& before, const BodyMotion& after) {
    const double mass = body.mass;
    const auto gained = [&](double from, double fall, double kept, double to) {
      return mass * (to - kept * (from + fall));
    };
    return {.rest = {gained(before.velocity.x, body.fall.x, body.velocity_kept, after.velocity.x),
                     gained(before.velocity.y, body.fall.y, body.velocity_kept, after.velocity.y),
                     body.lever > 0 ? gained(before.spin, 0, body.spin_kept, after.spin) / body.lever : 0},
            .scale = mass * (std::abs(after.velocity.x) + std::abs(after.velocity.y)),
            .center = before.placement.to_world(body.center),
            .lever = body.lever,
            .waiting = body.mass > 0};
  }

  static Momentum effect_of(Float2 direction, Float2 arm, double lever) {
    const double x = direction.x;
    const double y = direction.y;
    return {x, y, lever * (arm.x * y - arm.y * x)};
  }

  /// What a unit of normal impulse, and one of tangent impulse, do to the body at this end.
  std::array<Momentum, 2> effects_at(std::uint32_t end, const Balance& balance) const {
    const LoadedPoint& point = points_[end / 2];
    const Float2 push = (end % 2 == 0 ? -1.0F : 1.0F) * point.normal;
    const Float2 arm = point.point - balance.center;
    return {effect_of(push, arm, balance.lever), effect_of(clockwise(push), arm, balance.lever)};
  }

  void enqueue(std::uint32_t body) {
    if (balances_[body].waiting && balances_[body].open > 0) queue_.push(body, balances_[body].open);
  }

  void code_body(Balance& balance) {
    balance.waiting = false;
    unknowns_.clear();
    ends_.clear();
    for (std::uint32_t end = balance.last_end; end != no_link; end = links_[end]) {
      if (std::exchange(coded_[end / 2], 1) != 0) continue;
      ends_.push_back(end);
      const LoadedPoint& point = points_[end / 2];
      const auto [normal, tangent] = effects_at(end, balance);
      if ((point.parts & LoadedPoint::normal_part) != 0)
        unknowns_.push_back({normal, normal, dot(normal, normal), &point.contact->normal_impulse, false});
      if ((point.parts & LoadedPoint::tangent_part) != 0)
        unknowns_.push_back({tangent, tangent, dot(tangent, tangent), &point.contact->tangent_impulse, true});
    }
    std::size_t predicted = choose_predicted();
    balance.scale += std::abs(balance.rest.x) + std::abs(balance.rest.y);
    for (std::size_t i = unknowns_.size(); i-- > 0;) {
      const Unknown& unknown = unknowns_[i];
      // After one miss, something else must have pushed the body, and the rest would miss too.
      if (i < predicted && !code_predicted(unknown, balance)) predicted = 0;
      if (i >= predicted) code_whole(*unknown.value, unknown.tangent);
      balance.rest = balance.rest - *unknown.value * unknown.effect;
      balance.scale += std::abs(*unknown.value);
    }
    for (const std::uint32_t end : ends_) pass_on(end ^ 1);
  }

  /// Moves up to three impulses with independent effects to the front, and returns how many.
  std::size_t choose_predicted() {
    constexpr double least_size = 0x1p-24;
    // The larger an impulse, the more of its bits a prediction gets right. Friction is mostly the smaller.
    const std::array weights{1.0, 1.0 / 16};
    const std::size_t count = unknowns_.size();
    std::size_t chosen = 0;
    for (; chosen < 3; ++chosen) {
      std::size_t best = count;
      double best_size = least_size;
      for (std::size_t i = chosen; i < count; ++i) {
        const double size = unknowns_[i].size * weights[unknowns_[i].tangent];
        best = size > best_size ? i : best;
        best_size = size > best_size ? size : best_size;
      }
      if (best == count) break;
      std::swap(unknowns_[chosen], unknowns_[best]);
      const Momentum own = unknowns_[chosen].own;
      const double inverse = 1 / unknowns_[chosen].size;
      for (std::size_t i = chosen + 1; i < count && chosen < 2; ++i) {
        Unknown& other = unknowns_[i];
        other.own = other.own - (dot(other.own, own) * inverse) * own;
        other.size = dot(other.own, other.own);
      }
    }
    return chosen;
  }

  /// Takes a point's impulses, which are now known, out of the balance of its other body.
  void pass_on(std::uint32_t end) {
    const LoadedPoint& point = points_[end / 2];
    Balance& balance = balances_[point.bodies[end % 2]];
    const auto [normal, tangent] = effects_at(end, balance);
    const Contact& contact = *point.contact;
    balance.rest = balance.rest - contact.normal_impulse * normal - contact.tangent_impulse * tangent;
    balance.scale += contact.normal_impulse;
    balance.open -= count_of(point);
    enqueue(point.bodies[end % 2]);
  }

  /// False if the prediction is too far off to use.
  bool code_predicted(const Unknown& unknown, const Balance& balance) {
    const double inverse = 1 / unknown.size;
    const double solved = dot(balance.rest, unknown.own) * inverse;
    const float signed_prediction = std::abs(solved) < 0x1p100 ? static_cast<float>(solved) : 0;
    const float prediction = unknown.tangent ? signed_prediction : std::abs(signed_prediction);
    // The error to expect, in units of the prediction's last bit, as a power of two.
    const int error = exponent_field(balance.scale * balance.scale * inverse) / 2 - 512;
    const int order = std::clamp(error - (exponent_field(prediction) - 127), 0, most_golomb_order);
    const std::uint32_t residual = stream_->golomb(residual_of(*unknown.value, prediction), order);
    if (residual == golomb_escaped) return false;
    *unknown.value = with_residual(prediction, residual);
    return true;
  }

  void code_whole(float& value, bool tangent) {
    const auto word = std::bit_cast<std::uint32_t>(value);
    std::uint32_t& usual = usual_exponents_[tangent];
    const std::uint32_t exponent = word >> 23 & 0xFF;
    const std::uint32_t code = stream_->golomb(zigzag(exponent - usual / 4), 1);
    const std::uint32_t found =
        code == golomb_escaped ? stream_->bits(exponent, 8) : (usual / 4 + unzigzag(code)) & 0xFF;
    usual += found - usual / 4;
    const std::uint32_t rest = stream_->bits((word & 0x7FFFFF) | word >> 31 << 23, tangent ? 24 : 23);
    value = std::bit_cast<float>((rest & 0x7FFFFF) | found << 23 | rest >> 23 << 31);
  }

  Stream* stream_;
  std::span<const LoadedPoint> points_;
  std::vector<Balance> balances_;
  std::vector<std::uint32_t> links_;  ///< For each end, the one before it on the same body.
  std::vector<std::uint32_t> coded_;
  BodyQueue queue_;
  std::vector<Unknown> unknowns_;
  std::vector<std::uint32_t> ends_;
  /// Four times a running mean, for normal and for tangent impulses.
  std::array<std::uint32_t, 2> usual_exponents_{4 * 124, 4 * 121};
};

}  // namespace

void code_impulses(BitWriter& stream, const BodiesInStep& bodies, std::span<const LoadedPoint> points) {
  ImpulseCoder(stream, bodies, points).run();
}

void code_impulses(BitReader& stream, const BodiesInStep& bodies, std::span<const LoadedPoint> points) {
  ImpulseCoder(stream, bodies, points).run();
}

}  // namespace tickscope::tickrec
