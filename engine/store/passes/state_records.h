// The records of a recording that make up its passes, one at a time and in order of tick.
#pragma once

#include "engine/format/jsonl/state_record.h"
#include "engine/store/parsed_notes.h"

namespace tickscope {

class StateRecords : public ParsedNotes<StateRecordParser> {
 public:
  using Wanted = StateRecordParser::Wanted;

  StateRecords(const Recording& recording, Tick first, Wanted wanted)
      : ParsedNotes(recording, first, StateRecordParser(recording.shared_ids(), wanted)) {}
};

}  // namespace tickscope
