// Finds the record in a line of a log, among whatever else a logger or the game has printed.
#pragma once

#include "engine/format/json/value.h"

namespace tickscope {

struct RecordLine {
  enum class Kind : std::uint8_t {
    other,     ///< It holds nothing of ours.
    record,    ///< It may still have wrong fields.
    fragment,  ///< The start of some JSON: a torn record if no record follows, and otherwise not ours.
    unclosed,  ///< The start of a record: torn if no record follows, and otherwise wrong.
    wrong,     ///< It is meant as a record, and is not JSON.
  };
  Kind kind = Kind::other;
  std::optional<JsonDocument> record{};
  std::string problem{};    ///< For `unclosed` and `wrong`.
  bool surrounded = false;  ///< There is other text around the record.
  bool mended = false;      ///< It had NaN or infinity, which are read as null.

  bool is_header() const { return record && type() == "header"; }
  /// Empty if the record has none that is text.
  std::string_view type() const;
};

RecordLine find_record(std::string_view line);

}  // namespace tickscope
