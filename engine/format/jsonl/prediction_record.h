// A fast reader of the stored lines that a client's prediction is checked from.
#pragma once

#include "tickscope/model/note.h"

namespace tickscope {

/// It uses simdjson, and keeps that library's header out of everything else.
class PredictionRecordParser {
 public:
  enum class Wanted : std::uint8_t {
    steps,  ///< And corrections and overrides.
    fields
  };

  explicit PredictionRecordParser(Wanted wanted);
  PredictionRecordParser(PredictionRecordParser&& other) noexcept;
  PredictionRecordParser& operator=(PredictionRecordParser&& other) noexcept;
  ~PredictionRecordParser();

  /// Of a line of a .tickrec's notes, without its unknown members. Empty if it is not wanted, or cannot be
  /// read.
  std::optional<Note> parse(std::string_view line);

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
  Wanted wanted_;
};

}  // namespace tickscope
