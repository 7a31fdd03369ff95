// The last seconds of a game, as a flight recorder keeps them.
#pragma once

#include "sdk/cpp/src/capture_file.h"
#include "sdk/cpp/src/field_table.h"

namespace tickscope::recording {

class Flight {
 public:
  Flight(const Header& header, double keep_ms);

  /// Takes the tick, and may leave in its place an old one whose memory can be used again.
  void keep(TickRecords& records);
  /// Writes what is kept, and then `latest`. Throws InputError if a rollback has undone all of it.
  void write(const TickRecords& latest, CaptureFile& file) const;

 private:
  double keep_ms_;
  double span_ms_;  ///< With the lead-in.
  double tick_ms_;
  bool in_match_;
  bool has_rollbacks_ = false;
  bool from_the_start_ = true;
  std::deque<TickRecords> kept_;
  FieldTable earlier_fields_;  ///< As they stood before the first tick that is kept.
};

}  // namespace tickscope::recording
