#include "engine/analysis/prediction/rounding.h"

namespace tickscope::prediction {
namespace {

/// A log that keeps three decimals moves a value by this much.
constexpr double log_rounding = 0.00051;

/// The steps that games round to, the coarsest first: decimal and binary parts of a unit or a metre, and of a
/// turn.
std::vector<double> usual_steps(double units_per_meter) {
  std::vector<double> steps;
  for (const double unit : {1.0, units_per_meter}) {
    for (const double power : {1e-4, 1e-3, 1e-2, 1e-1}) {
      for (const double digit : {2.0, 2.5, 5.0, 10.0}) steps.push_back(unit * power * digit);
    }
    for (int bits = 1; bits <= 12; ++bits) steps.push_back(std::ldexp(unit, -bits));
  }
  for (int bits = 6; bits <= 12; ++bits)
    steps.insert(steps.end(), {std::ldexp(2 * std::numbers::pi, -bits), std::ldexp(360.0, -bits)});
  steps.insert(steps.end(), {2, 4, 5, 8, 10, 16});
  std::ranges::sort(steps, std::greater());
  return steps;
}

bool is_multiple(double value, double step, double slack) {
  return std::abs(std::remainder(value, step)) <= std::min(slack + std::abs(value) * 1.2e-7, step / 16);
}

bool is_as_float(double value, double actual) {
  return std::abs(actual) < std::numeric_limits<float>::max() &&
         static_cast<float>(value) == static_cast<float>(actual);
}

/// The coarsest step to which all the values are rounded. One that fits exactly goes before any other.
std::optional<double> step_of(std::span<const std::pair<double, double>> values,
                              std::span<const double> steps) {
  for (const double slack : {1e-9, log_rounding}) {
    for (const double step : steps) {
      const auto fits = [&](const std::pair<double, double>& pair) {
        const auto [value, actual] = pair;
        // In a game of whole numbers, every other one is a multiple of two.
        return std::abs(value - actual) < step && is_multiple(value, step, slack) &&
               (step <= 1 || actual != std::round(actual) || values.size() > 2);
      };
      if (std::ranges::all_of(values, fits)) return step;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Rounded> rounding_of(std::span<const Difference> differences, double units_per_meter,
                                   bool known_to_round) {
  std::vector<std::pair<double, double>> values;
  for (const Difference& difference : differences) {
    const double* value = std::get_if<double>(&difference.client);
    const double* actual = std::get_if<double>(&difference.server);
    if (value == nullptr || actual == nullptr) return std::nullopt;
    if (!is_as_float(*value, *actual)) values.emplace_back(*value, *actual);
  }
  if (values.empty()) return Rounded{};
  if (!known_to_round && std::ranges::all_of(values, [](const auto& pair) { return pair.first == 0; }))
    return std::nullopt;
  const std::vector<double> steps = usual_steps(units_per_meter);
  if (const std::optional<double> shared = step_of(values, steps)) return Rounded{shared};
  // Positions, velocities and angles may each have a step of their own.
  for (const auto& pair : values) {
    if (!step_of({&pair, 1}, steps)) return std::nullopt;
  }
  return Rounded{step_of({values.data(), 1}, steps)};
}

}  // namespace tickscope::prediction
