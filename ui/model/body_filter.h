// Which bodies are listed: by id, name, kind, team or field.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/watches/field_condition.h"
#include "engine/store/field_log.h"

namespace tickscope::ui {

struct BodyFilter {
  /// Words that the id, name, kind or team must hold, or a field's name or text. Among them may stand tests
  /// of fields, such as `health < 20` or `state = dead`.
  std::string text;
  std::optional<BodyKind> kind;
  std::string team;

  bool operator==(const BodyFilter&) const = default;
};

/// A filter, read once to be tried on many bodies.
class BodyQuery {
 public:
  explicit BodyQuery(const BodyFilter& filter);

  bool passes(const BodyDef& body, const Frame& frame, const FieldLog& fields) const;
  bool has_words() const { return !words_.empty(); }
  bool in_words(std::string text) const;

 private:
  struct Test {
    std::string field;
    std::string comparison;
    std::string wanted;

    bool holds(const FieldValue& value) const;
  };

  std::optional<BodyKind> kind_;
  std::string team_;
  std::string words_;  ///< In lower case.
  std::vector<Test> tests_;
};

}  // namespace tickscope::ui
