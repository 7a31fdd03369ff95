// Finds the record in a line of a log, among whatever else a logger or the game has printed.
#pragma once

#include "engine/format/json/value.h"

namespace tickscope {

struct RecordLine {
  enum class Kind : std::uint8_t {
    other,     ///< It holds nothing of ours.
    record,    ///< It may still have wrong fields.
    fragment,  ///< The start of some JSON, or zeros: a torn record if it is the last line, and else not ours.
    unclosed,  ///< The start of a record: torn if no record follows, and otherwise wrong.
    wrong,     ///< It is meant as a record, and is not JSON.
  };
  Kind kind = Kind::other;
  std::optional<JsonDocument> record{};
  std::string problem{};      ///< For `unclosed` and `wrong`.
  bool surrounded = false;    ///< There is other text around the record.
  bool doubtful = false;      ///< It could as well be a message of the game's own.
  bool mended = false;        ///< It had NaN or infinity, which are read as null.
  bool follows_torn = false;  ///< It is a header, on the line at which the previous run broke off.

  bool is_header() const { return record && type() == "header"; }
  bool is_ours() const { return kind != Kind::other && kind != Kind::fragment; }
  /// Empty if the record has none that is text.
  std::string_view type() const;
};

/// `version` is the log's.
RecordLine find_record(std::string_view line, int version);

}  // namespace tickscope
