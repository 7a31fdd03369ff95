// The window's words for what files and flags name with identifiers.
#pragma once

#include <string>
#include <string_view>

#include "engine/analysis/watches/series.h"
#include "tickscope/model/action.h"
#include "tickscope/model/shot.h"

namespace tickscope::ui {

struct Label {
  std::string_view text;
  std::string_view help;  ///< One sentence.
};

Label label_of(Quantity quantity);
Label label_of(JointQuantity quantity);
Label label_of(TimeSource time);
/// Such as "rounded box".
std::string shape_label(const Shape& shape);
/// A verb that only a game knows is its own label.
Label label_of_verb(std::string_view verb);
/// For a value of an action of a bundled game, such as "round trip, ms".
std::string label_of_parameter(std::string key);
/// For one of a verdict's `inferred`.
std::string_view label_of_inferred(std::string_view field);

/// Such as "Half the round trip, at most 500 ms".
std::string policy_text(const Policy& policy);
/// For text of Tickscope's own that lists kinds of glitch by their identifiers.
std::string with_glitch_labels(std::string text);

}  // namespace tickscope::ui
