#include "engine/analysis/prediction/correction_causes.h"

#include "engine/analysis/prediction/rounding.h"

namespace tickscope::prediction {
namespace {

/// A state of longer ago than this many steps may be one that the body has come back to by chance.
constexpr std::size_t ack_reach = 64;

std::optional<CorrectionVerdict> find_not_restored(const WrongCorrection& wrong) {
  std::optional<CorrectionVerdict> best;
  std::size_t fewest = SIZE_MAX;
  for (const std::size_t index : wrong.named.indexes()) {
    const std::vector<Difference> all =
        wrong.tolerance.differences(wrong.state, wrong.server[index].record.state);
    NotRestored kept;
    for (const Difference& difference : all) {
      const FieldValue* before = find_value(wrong.held, difference.field);
      if (before != nullptr && wrong.tolerance.equal(*before, difference.client))
        kept.fields.push_back(difference.field);
    }
    if (kept.fields.size() < all.size() || all.size() >= fewest) continue;
    fewest = all.size();
    best = {std::move(kept), index};
  }
  return best;
}

std::optional<CorrectionVerdict> find_wrong_ack(const WrongCorrection& wrong) {
  const ServerSteps& server = wrong.server;
  const auto holds = [&](std::size_t index) {
    return index >= server.all().first && index < server.all().end && server[index].highest &&
           wrong.tolerance.equal(wrong.state, server[index].record.state);
  };
  const auto inputs_after = [&](std::size_t from, std::size_t to) {
    std::int64_t count = 0;
    for (std::size_t i = from + 1; i <= to; ++i) count += server[i].kind == ServerStep::Kind::input ? 1 : 0;
    return count;
  };
  const std::size_t own = wrong.named.first;
  for (std::size_t away = 1; away <= ack_reach; ++away) {
    if (const std::size_t earlier = own - away; holds(earlier))
      return {{WrongAck{server[earlier].highest_seq, -inputs_after(earlier, own)}, own}};
    if (const std::size_t later = wrong.named.end - 1 + away; holds(later))
      return {{WrongAck{server[later].highest_seq, inputs_after(own, later)}, own}};
  }
  return std::nullopt;
}

std::optional<CorrectionVerdict> find_rounding(const WrongCorrection& wrong) {
  for (const std::size_t index : wrong.named.indexes()) {
    const auto rounded =
        rounding_of(wrong.tolerance.differences(wrong.state, wrong.server[index].record.state),
                    wrong.units_per_meter, wrong.usual == CorrectionCause::rounding);
    if (rounded) return {{*rounded, index}};
  }
  return std::nullopt;
}

bool lies_between(const Difference& difference, const FieldList& held) {
  const double* before = std::get_if<double>(find_value(held, difference.field));
  const double* value = std::get_if<double>(&difference.client);
  const double* actual = std::get_if<double>(&difference.server);
  return before != nullptr && value != nullptr && actual != nullptr && *value >= std::min(*before, *actual) &&
         *value <= std::max(*before, *actual);
}

}  // namespace

CorrectionVerdict judge_correction(const WrongCorrection& wrong) {
  std::vector<CorrectionVerdict> fits;
  for (const auto find : {find_not_restored, find_wrong_ack, find_rounding}) {
    if (std::optional<CorrectionVerdict> fit = find(wrong)) fits.push_back(std::move(*fit));
  }
  if (fits.empty()) {
    const std::size_t actual = wrong.named.first;
    const bool eased =
        std::ranges::all_of(wrong.tolerance.differences(wrong.state, wrong.server[actual].record.state),
                            [&](const Difference& each) { return lies_between(each, wrong.held); });
    return {Unexplained{eased ? Unexplained::Kind::eased : Unexplained::Kind::never_held}, actual};
  }
  // A body at rest gets the same wrong value each time, which is then also what the client held before.
  const auto usual = std::ranges::find(fits, wrong.usual,
                                       [](const CorrectionVerdict& fit) { return cause_of(fit.evidence); });
  CorrectionVerdict verdict = usual != fits.end() ? *usual : fits.front();
  verdict.only_fit = fits.size() == 1;
  return verdict;
}

}  // namespace tickscope::prediction
