// The findings of one kind in order of tick, indexed for lists and lanes. It never changes once it is made.
#pragma once

#include "engine/analysis/finding.h"
#include "ui/model/background/snapshot.h"

namespace tickscope::ui {

class FindingList {
 public:
  /// A body that findings are about. A game may give one id to one player after another.
  struct Subject {
    BodyId id{};
    std::string_view name;
    auto operator<=>(const Subject&) const = default;
  };

  /// Those that start at one tick keep their order.
  explicit FindingList(std::vector<Finding> findings = {});

  const std::vector<Finding>& all() const { return all_; }
  bool empty() const { return all_.empty(); }
  std::size_t size() const { return all_.size(); }
  const Finding& operator[](std::size_t index) const { return all_[index]; }
  /// By id.
  const std::vector<Subject>& subjects() const { return subjects_; }

  std::optional<std::size_t> index_of(std::uint32_t id) const;
  /// The index of the first that starts at this tick or later, or else the size.
  std::size_t first_from(Tick tick) const;
  /// The last tick that any finding up to this one reaches.
  Tick reach_of(std::size_t index) const { return reach_[index]; }
  /// Some of those that are under way in these ticks, the latest to start first.
  std::vector<std::size_t> under_way(TickRange range, std::size_t most) const;
  std::vector<std::size_t> passing(const FindingFilter& filter) const;

 private:
  std::vector<Finding> all_;
  std::vector<Tick> reach_;
  std::vector<Subject> subjects_;
};

using FindingsRef = Snapshot<FindingList>;

inline Tick start_of(const Finding& finding) { return finding.ticks.first; }
/// Such as "shot".
std::string noun_of(const FindingKind& kind);

}  // namespace tickscope::ui
