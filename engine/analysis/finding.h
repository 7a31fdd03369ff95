// What an analysis has found, in the one form over which lists, lanes, filters, tables and `--fail` are
// written.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "engine/analysis/sequel.h"
#include "engine/model/id_table.h"
#include "tickscope/model/geometry.h"

namespace tickscope {

/// In order of how much it needs a look.
enum class Severity : std::uint8_t {
  fine,        ///< Listed for the record, as a shot on which both sides agree.
  suspicious,  ///< A client claims what cannot be so.
  unfair,      ///< It went by the rules, and a player may well complain.
  fault,
};

struct Finding;

/// A word of Tickscope's own, such as a cause. Unlike users' text, it needs no quotes in CSV.
struct Keyword {
  std::string_view name;
};

/// One value of a finding's row. The first alternative is null.
using Cell = std::variant<std::monostate, bool, std::int64_t, double, std::string_view, Keyword, Key, Vec2,
                          std::span<const BodyId>, std::span<const std::string>, std::span<const Sequel>>;

/// Each analysis declares one of these, as a constant. Findings point to theirs.
struct FindingKind {
  struct Cause {
    std::string_view name;     ///< As in JSON and flags.
    std::string_view label;    ///< For people, in two or three words.
    std::string_view meaning;  ///< One sentence.
  };
  struct Column {
    const char* name;
    Cell (*of)(const Finding&);  ///< It may refer to the finding.
  };

  std::string_view title;    ///< Such as "Shot".
  std::string_view plural;   ///< Such as "Shots".
  std::string_view subject;  ///< What to call the body that each is about, such as "Shooter".
  std::span<const Cause> causes;
  std::span<const Column> columns;  ///< Of its rows in JSON and CSV.

  /// Both are empty for a cause that it does not have.
  std::string_view meaning_of(std::string_view cause) const;
  std::string_view label_of(std::string_view cause) const;
};

/// Its text is a constant or lies in its evidence, which copies share. So it is cheap to copy, to any thread.
struct Finding {
  const FindingKind* kind = nullptr;
  std::uint32_t id = 0;  ///< Among those of its kind.
  TickRange ticks;
  std::string_view peer;          ///< Whom it concerns. Empty if that is no peer in particular.
  std::vector<BodyId> bodies;     ///< Its subject comes first.
  std::string_view subject_name;  ///< Empty if the analysis does not name bodies.
  Severity severity = Severity::fault;
  std::string_view outcome;               ///< Such as "denied". Empty for a kind that has none.
  std::string_view cause;                 ///< One of its kind's, or empty.
  std::vector<std::string_view> remarks;  ///< Labels to list and filter by, such as "behind cover".
  std::pair<double, double> size;         ///< Ranks those of one kind, by the first and then the second.
  std::string_view sentence;              ///< Made from the evidence.
  std::span<const std::string> warnings;  ///< Further sentences, which stand apart.
  /// The analysis's own value. Only the code that declares the kind knows its type, and gives access to it.
  std::shared_ptr<const void> evidence;
  IdTableRef ids;  ///< For its own id and its bodies'. It may be null if none has an alias.

  Key written(std::uint32_t number) const { return ids ? ids->written(number) : Key::of(number); }
  std::string id_text() const { return written(id).text; }
};

/// An empty member lets everything pass.
struct FindingFilter {
  Severity least = Severity::fine;
  std::string outcome;
  std::string cause;
  std::string remark;
  std::optional<BodyId> subject;
  std::string subject_name;
  std::string peer;
  bool is_default_peer = false;  ///< Findings of no peer in particular count as that peer's.

  bool passes(const Finding& finding) const;
  bool operator==(const FindingFilter&) const = default;
};

bool has_fault(std::span<const Finding> findings);

/// Indexes of those that most need a look, leaving out the fine ones. Within a severity the causes take
/// turns, each with its largest first.
std::vector<std::size_t> worst_first(std::span<const Finding> findings, std::size_t most);

}  // namespace tickscope
