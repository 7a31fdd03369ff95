// The records of a recording that make up its passes, one at a time and in order of tick.
#pragma once

#include "engine/format/jsonl/state_record.h"
#include "engine/store/recording.h"

namespace tickscope {

/// It refers to the recording, which must not be refreshed meanwhile.
class StateRecords {
 public:
  using Wanted = StateRecordParser::Wanted;

  StateRecords(const Recording& recording, Tick first, Wanted wanted);

  /// The next record, unless it is of a later tick than this.
  std::optional<StateRecord> take_until(Tick last);

 private:
  const Recording* recording_;
  Tick first_;
  StateRecordParser parser_;
  std::size_t next_chunk_;
  std::string lines_;
  std::size_t position_ = 0;
  std::optional<StateRecord> next_;
};

}  // namespace tickscope
