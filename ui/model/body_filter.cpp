#include "ui/model/body_filter.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "engine/platform/text.h"

namespace tickscope::ui {

BodyQuery::BodyQuery(const BodyFilter& filter) : kind_(filter.kind), team_(filter.team) {
  const auto is_sign = [](char letter) {
    return std::string_view("<>=!").find(letter) != std::string_view::npos;
  };
  std::string spaced;
  for (const char letter : filter.text) {
    if (!spaced.empty() && is_sign(spaced.back()) != is_sign(letter)) spaced += ' ';
    spaced += letter;
  }
  std::vector<std::string> parts;
  std::istringstream all(spaced);
  for (std::string part; all >> part;) parts.push_back(part);
  constexpr std::array comparisons{"<", "<=", ">", ">=", "=", "==", "!="};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i + 1 < parts.size() && std::ranges::count(comparisons, parts[i + 1]) > 0) {
      tests_.push_back({parts[i], parts[i + 1], i + 2 < parts.size() ? parts[i + 2] : ""});
      i += 2;
    } else {
      words_.append(words_.empty() || is_sign(parts[i][0]) ? "" : " ").append(ascii_lower(parts[i]));
    }
  }
}

bool BodyQuery::Test::holds(const FieldValue& value) const {
  if (wanted.empty()) return true;  // It is still being typed.
  const bool equal = FieldCondition{.test = FieldCondition::Test::equals, .wanted = wanted}.fires({}, value);
  if (comparison == "!=") return !equal;
  if (equal || comparison[0] == '=') return equal && comparison.back() == '=';
  double bound = 0;
  const double* number = std::get_if<double>(&value);
  if (number == nullptr ||
      std::from_chars(wanted.data(), wanted.data() + wanted.size(), bound).ec != std::errc{})
    return false;
  return comparison[0] == '<' ? *number < bound : *number > bound;
}

bool BodyQuery::in_words(std::string text) const {
  return ascii_lower(std::move(text)).find(words_) != std::string::npos;
}

bool BodyQuery::passes(const BodyDef& body, const Frame& frame, const FieldLog& fields) const {
  if ((kind_ && body.kind != kind_) || (!team_.empty() && body.team.name != team_)) return false;
  for (const Test& test : tests_) {
    const FieldValue* value = fields.find(frame, body.id, test.field);
    if (value == nullptr || !test.holds(*value)) return false;
  }
  if (words_.empty() ||
      in_words(fmt::format("{} {} {} {}", body.id_text(), body.name, name_of(body.kind), body.team.name)))
    return true;
  return std::ranges::any_of(fields.at(frame, body.id), [&](const FieldLog::Held& field) {
    const auto* text = std::get_if<std::string>(field.value);
    return in_words(std::string(field.name)) || (text != nullptr && in_words(text->substr(0, 200)));
  });
}

}  // namespace tickscope::ui
