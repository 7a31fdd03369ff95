// Finds the desync in logs that a test makes or writes out.
#pragma once

#include <gtest/gtest.h>

#include "engine/analysis/desync/desync.h"
#include "tests/support/joined.h"
#include "tests/support/rollback_match.h"

namespace tickscope::test {

inline DesyncReport desync_at(const std::filesystem::path& path, const DesyncOptions& options = {}) {
  Progress progress;
  return find_desync(Joined(path), options, progress);
}

/// The logs are of the peers a, b and so on.
inline DesyncReport desync_in(const std::vector<std::string>& logs, const DesyncOptions& options = {}) {
  const Scratch folder;
  for (std::size_t i = 0; i < logs.size(); ++i)
    folder.put(RollbackPlan::peer_name(static_cast<int>(i)) + ".jsonl", logs[i]);
  return desync_at(folder.path(), options);
}

inline std::vector<std::string> logs_of(const RollbackPlan& plan) {
  std::vector<std::string> logs(plan.peers);
  for (int peer = 0; peer < plan.peers; ++peer) logs[peer] = rollback_log_of(plan, peer);
  return logs;
}

/// Such as "30 rules ammo", "same" or "nothing".
inline std::string outcome_of(const DesyncReport& report) {
  if (!report.desync) return report.same() ? "same" : "nothing";
  const Desync& desync = *report.desync;
  return fmt::format("{} {}{}", desync.tick, name_of(desync.cause),
                     desync.differences.empty() ? "" : " " + desync.differences[0].field);
}

/// Whether the explanation, the summary or a remark has these words.
inline testing::AssertionResult tells(const DesyncReport& report, std::string_view words) {
  std::string all = (report.desync ? report.desync->explanation : "") + "\n" + report.summary;
  for (const std::string& remark : report.remarks) all += "\n" + remark;
  return testing::AssertionResult(has(all, words)) << all;
}

}  // namespace tickscope::test
