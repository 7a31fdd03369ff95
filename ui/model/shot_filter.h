// Which shots the list shows, and in what order.
#pragma once

#include <numeric>

#include "ui/model/take.h"

namespace tickscope::ui {

struct ShotFilter {
  enum class Show : std::uint8_t { all, disputed, denied, gifted, agreed, behind_cover, suspicious, flipped };
  enum class Column : std::uint8_t { id, time, shooter, outcome, cause };

  Show show = Show::all;
  std::optional<BodyId> shooter;
  std::string shooter_name{};  ///< If not empty, which of the players who have had that id.
  std::optional<Cause> cause;
  Column order = Column::time;
  bool descending = false;
  bool operator==(const ShotFilter&) const = default;

  /// Whether the what-if policy changes what this shot hits.
  static bool flips(const Take& take, std::size_t index) {
    const Verdict& before = take.decided().verdicts[index];
    const Verdict& after = take.judged().verdicts[index];
    return before.hit != after.hit || before.part != after.part;
  }

  /// Indexes into the take's shots.
  std::vector<std::size_t> apply(const Take& take) const {
    const std::vector<Verdict>& verdicts = take.judged().verdicts;
    std::vector<std::size_t> rows(verdicts.size());
    std::iota(rows.begin(), rows.end(), 0);
    std::erase_if(rows, [&](std::size_t i) { return !passes(take, i); });
    std::ranges::stable_sort(rows, [&](std::size_t a, std::size_t b) {
      return descending ? before(verdicts[b], verdicts[a]) : before(verdicts[a], verdicts[b]);
    });
    return rows;
  }

 private:
  bool passes(const Take& take, std::size_t index) const {
    const Verdict& verdict = take.judged().verdicts[index];
    if ((shooter && verdict.shooter != shooter) || (cause && verdict.cause != cause)) return false;
    if (!shooter_name.empty() && verdict.shooter_name != shooter_name) return false;
    switch (show) {
      case Show::disputed: return verdict.disputed();
      case Show::denied: return verdict.outcome == Outcome::denied;
      case Show::gifted: return verdict.outcome == Outcome::gifted;
      case Show::agreed: return verdict.outcome == Outcome::agreed;
      case Show::behind_cover: return verdict.behind_cover;
      case Show::suspicious: return !verdict.suspicions.empty();
      case Show::flipped: return flips(take, index);
      case Show::all: break;
    }
    return true;
  }
  bool before(const Verdict& a, const Verdict& b) const {
    switch (order) {
      case Column::id: return a.id < b.id;
      case Column::shooter: return a.shooter_name < b.shooter_name;
      case Column::outcome: return a.outcome < b.outcome;
      case Column::cause: return a.cause < b.cause;
      case Column::time: break;
    }
    return a.tick < b.tick;
  }
};

}  // namespace tickscope::ui
