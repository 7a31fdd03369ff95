// The rows of a table of findings, in which those that belong together are one row that opens.
#pragma once

#include <functional>
#include <set>

#include "ui/model/findings/finding_list.h"

namespace tickscope::ui {

/// How a kind's findings belong together, as the pellets of one shot do.
struct Bundling {
  /// Those that start at one tick and have the same name are a bundle. Null, or an empty name, bundles none.
  std::string (*name_of)(const Finding&) = nullptr;
  /// The member that ranks highest stands for its bundle.
  int (*rank_of)(const Finding&) = nullptr;
};

class FindingRows {
 public:
  enum class Role : std::uint8_t { alone, closed, opened, member };
  struct Row {
    std::size_t finding;  ///< For a bundle, the member that stands for it.
    Role role;
  };
  using Before = std::function<bool(const Finding&, const Finding&)>;

  explicit FindingRows(Bundling bundling) : bundling_(bundling) {}

  /// With no `before`, they are in order of tick. A bundle that was open stays so.
  void list(const FindingsRef& findings, const FindingFilter& filter, const Before& before);
  const std::vector<Row>& all() const { return rows_; }
  /// How many findings pass the filter, those in closed bundles too.
  std::size_t passing() const { return passing_; }
  /// All that belong with it, itself included, whether they pass the filter or not. Empty if it is alone.
  std::span<const std::size_t> bundle_of(std::size_t finding) const;

  /// Opens or closes the bundle that has this finding.
  void toggle(std::size_t finding);
  /// The row that shows it, once its bundle is opened if need be. Empty if it does not pass the filter.
  std::optional<std::size_t> reveal(std::size_t finding);

 private:
  void find_bundles();
  void lay_out();
  /// An id outlasts the list, which is made anew as a recording grows.
  std::uint32_t bundle_id(std::size_t finding) const { return (*findings_)[bundle_of(finding)[0]].id; }

  Bundling bundling_;
  FindingsRef findings_;
  std::vector<std::vector<std::size_t>> bundles_;  ///< The first is empty, for those that are alone.
  std::vector<std::size_t> bundle_index_;          ///< By finding, like `passes_`.
  std::vector<bool> passes_;
  std::size_t passing_ = 0;
  std::vector<std::size_t> heads_;  ///< The findings of the rows while all are closed.
  std::set<std::uint32_t> opened_;
  std::vector<Row> rows_;
};

}  // namespace tickscope::ui
