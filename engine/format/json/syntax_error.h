// Says where JSON text goes wrong, and the likely slip.
#pragma once

#include <string_view>

#include "tickscope/model/error.h"

namespace tickscope {

class JsonSyntaxError : public InputError {
 public:
  JsonSyntaxError(const std::string& message, bool cut_short) : InputError(message), cut_short_(cut_short) {}
  /// The text was valid as far as it went.
  bool cut_short() const { return cut_short_; }

 private:
  bool cut_short_;
};

/// nlohmann_json has one error code for all of these, so the slip is told from the text and from its words.
/// Where none fits, its own words are given.
JsonSyntaxError syntax_error(std::string_view text, std::size_t position, std::string_view parser_message);

}  // namespace tickscope
