#include "engine/analysis/desync/desync.h"

#include "engine/analysis/desync/coverage_text.h"
#include "engine/analysis/desync/desync_text.h"
#include "engine/analysis/desync/first_difference.h"
#include "engine/analysis/desync/restore_check.h"
#include "engine/analysis/desync/state_diff.h"
#include "engine/platform/tasks.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace {

[[noreturn]] void refuse_without_peers(const Match& match) {
  if (match.peers.size() == 1) {
    throw InputError(match.name +
                     ": this is one log, and a desync lies between the logs of two or more peers; give the "
                     "folder that has them all, or compare two runs with `tickscope diff`");
  }
  if (match.main().role == Role::server &&
      std::ranges::count(match.peers, Role::client, &MatchPeer::role) > 0) {
    throw InputError(match.name +
                     ": this match has a server and clients, which do not simulate the same ticks; use "
                     "`tickscope corrections` for a client that disagrees with its server");
  }
  throw InputError(match.name +
                   R"(: fewer than two of these logs have "role": "peer" in their header's "peer"; add it )"
                   "if they count the same ticks, or compare two runs with `tickscope diff`");
}

/// A game may keep a position in fields of its own. Their names are the ones that its code knows, so they
/// lead.
void put_copied_poses_last(std::vector<PeerDifference>& differences) {
  std::multimap<std::optional<Key>, PeerDifference> fields;
  for (const PeerDifference& difference : differences) {
    if (difference.part == StateName::Part::field) fields.emplace(difference.body, difference);
  }
  // A log often rounds its poses.
  const auto alike = [](const std::optional<FieldValue>& pose, const std::optional<FieldValue>& field) {
    const double* number = pose ? std::get_if<double>(&*pose) : nullptr;
    return number != nullptr && field ? values_agree(*pose, *field, 1e-3 + std::abs(*number) * 1e-6)
                                      : pose == field;
  };
  std::ranges::stable_partition(differences, [&](const PeerDifference& own) {
    const auto [first, last] = fields.equal_range(own.body);
    return own.part != StateName::Part::pose || std::none_of(first, last, [&](const auto& field) {
             return std::ranges::equal(own.values, field.second.values, alike);
           });
  });
}

/// Whether the bodies that differ in this value hold the same values on every peer, in another order.
bool are_shuffled(std::span<const PeerDifference* const> of_one_name) {
  std::optional<std::vector<FieldValue>> usual;
  for (std::size_t peer = 0; peer < of_one_name[0]->values.size(); ++peer) {
    std::vector<FieldValue> values;
    for (const PeerDifference* difference : of_one_name) {
      if (difference->values[peer]) values.push_back(*difference->values[peer]);
    }
    if (values.empty()) continue;
    std::ranges::sort(values);
    if (usual && usual != values) return false;
    usual = std::move(values);
  }
  return true;
}

/// A swap may have other effects in the same frame, but it must make up half of what differs.
bool hold_each_others_values(const Desync& desync) {
  std::map<std::pair<StateName::Part, std::string_view>, std::vector<const PeerDifference*>> by_name;
  for (const PeerDifference& difference : desync.differences) {
    if (difference.body && difference.part != StateName::Part::exists)
      by_name[{difference.part, difference.field}].push_back(&difference);
  }
  std::size_t shuffled = 0;
  for (const auto& [name, differences] : by_name)
    shuffled += differences.size() > 1 && are_shuffled(differences) ? differences.size() : 0;
  return shuffled * 2 >= desync.differences.size();
}

bool is_in_last_digits(const PeerDifference& difference) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const std::optional<FieldValue>& value : difference.values) {
    if (!value) continue;
    const auto* number = std::get_if<double>(&*value);
    if (number == nullptr) return false;
    low = std::min(low, *number);
    high = std::max(high, *number);
  }
  return high - low <= 0x1p-20 * std::max(std::abs(low), std::abs(high));
}

void decide_cause(Desync& desync) {
  const auto cause = [&] {
    if (!desync.starting.empty()) return DesyncCause::initial_state;
    if (desync.inputs.latest) return DesyncCause::inputs;
    if (desync.restore) return DesyncCause::not_restored;
    if (!desync.after_gap.empty() || (desync.differences.empty() && desync.has_unknown_field))
      return DesyncCause::unexplained;
    if (desync.differences.empty()) return DesyncCause::hidden;
    if (hold_each_others_values(desync)) return DesyncCause::order;
    return std::ranges::all_of(desync.differences, is_in_last_digits) ? DesyncCause::precision
                                                                      : DesyncCause::rules;
  };
  desync.cause = cause();
  // A rollback that changes an input leaves no two results to compare. A later one may, in the same value.
  const std::optional<RestoreFault>& later = desync.other_restore;
  if (desync.cause != DesyncCause::rules || !later || !is_in_same_value(*later, desync)) return;
  if (std::ranges::none_of(desync.rollbacks, [](const auto& last) { return last && !last->restore_logged; }))
    return;
  desync.restore = std::exchange(desync.other_restore, std::nullopt);
  desync.cause = DesyncCause::not_restored;
}

}  // namespace

bool Desync::hashes_differ() const {
  const auto first = std::ranges::find_if(hashes, [](const auto& hash) { return hash.has_value(); });
  return std::any_of(first, hashes.end(), [&](const auto& hash) { return hash && hash != *first; });
}

std::optional<std::size_t> Desync::suspect() const {
  if (odd_ones.size() == 1) return odd_ones[0];
  if (cause == DesyncCause::not_restored) return restore->peer;
  return std::nullopt;
}

std::vector<const MatchPeer*> lockstep_peers(const Match& match) {
  std::vector<const MatchPeer*> peers;
  for (const MatchPeer& peer : match.peers) {
    if (peer.role == Role::peer) peers.push_back(&peer);
  }
  return peers;
}

DesyncReport find_desync(const Match& match, const DesyncOptions& options, Progress& progress) {
  if (!can_desync(match)) refuse_without_peers(match);
  DesyncReport report;
  std::vector<const Recording*> logs;
  for (const MatchPeer* peer : lockstep_peers(match)) {
    logs.push_back(&peer->recording);
    report.peers.push_back({peer->name, peer->recording.ticks()});
  }
  run_tasks(logs.size(), progress, [&](const Task& task) {
    report.peers[task.index].rollbacks = RollbackSummary::of(*logs[task.index], task.progress);
  });
  find_first_difference(logs, options, report, progress);
  if (report.desync) {
    put_copied_poses_last(report.desync->differences);
    check_restores(logs, options, report, progress);
    decide_cause(*report.desync);
    report.desync->explanation = explain_desync(report);
  }
  report.summary = coverage_summary(report, options);
  report.remarks = coverage_remarks(report, match);
  return report;
}

}  // namespace tickscope
