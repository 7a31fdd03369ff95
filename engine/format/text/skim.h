// Looks through a JSON value of any size for a key, without building it.
#pragma once

#include "engine/format/text/text_reader.h"

namespace tickscope {

struct JsonKey {
  bool in_list = false;  ///< It is a key of the first item of a list, and not of the value itself.
  std::string_view name;
  std::string_view text;  ///< Its value, if that is text.
};

struct Skimmed {
  bool is_list = false;
  bool found = false;
};

/// Offers `found` each key of the object that the text starts with, or of the first item of its list. It
/// stops at the first that is taken, or at a syntax error.
Skimmed skim_json(TextReader& reader, const std::function<bool(const JsonKey&)>& found);

}  // namespace tickscope
