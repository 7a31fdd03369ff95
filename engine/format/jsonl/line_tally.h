// Keeps count of what is passed over in one run of a log, and tells a torn last record from a wrong one.
#pragma once

#include <set>

#include "engine/format/jsonl/record_line.h"

namespace tickscope {

class LineTally {
 public:
  /// True if the line holds a record. Throws InputError if it, or one before it, is a wrong record.
  bool see(const RecordLine& found, std::size_t line, int version);
  /// For a record that was read without `find_record`.
  void see_record(bool surrounded);
  /// For a run whose last line is shared with the next run's header.
  void see_torn(std::size_t line);
  /// At the end of a run. False if its last record is torn.
  bool finish(bool has_ended);

  bool has_record() const { return has_record_; }
  bool is_plain() const { return other_lines_ == 0 && surrounded_ == 0; }
  Warnings& warnings() { return warnings_; }
  /// The first warning of a type that looks like a slip.
  const std::string& misspelt() const { return misspelt_; }

 private:
  void refuse_if_unclosed() const;

  Warnings warnings_;
  std::string unclosed_;  ///< The error, should a record follow.
  std::size_t torn_line_ = 0;
  bool has_record_ = false;
  std::size_t other_lines_ = 0;
  std::size_t first_other_ = 0;
  std::size_t surrounded_ = 0;
  bool mended_ = false;
  std::set<std::string, std::less<>> misspelt_types_;
  std::string misspelt_;
};

}  // namespace tickscope
