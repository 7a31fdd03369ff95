// The cards, tables and lists of a report's page. Each returns markup.
#pragma once

#include "engine/analysis/finding.h"

namespace tickscope::html {

/// The first row is the heading. Cells are markup.
using Rows = std::vector<std::vector<std::string>>;

/// Its label, with the name that the commands take as a tooltip.
std::string cause(const FindingKind& kind, std::string_view name);
std::string card(std::string_view title, const std::string& content);
std::string callout(std::string_view text);
/// `kinds` has a letter for each column: `n` for a number, `w` for a word that must not wrap, `t` for text.
std::string table(std::string_view kinds, const Rows& rows);
/// A table under a heading, folded away if it is long. Empty if it has no rows.
std::string folding_list(std::string_view title, std::string_view kinds, const Rows& rows);

/// Puts links to its second-level headings before it, if it has several.
std::string with_contents(std::string_view markup);

/// `png` may be empty. `details` is plain text for its last line.
std::string finding_card(const Finding& finding, const std::string& png, std::string_view details);
/// Of those findings that are faults.
std::string fault_list(std::string_view title, const FindingKind& kind, std::span<const Finding> findings);

}  // namespace tickscope::html
