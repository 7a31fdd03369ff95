// A fast reader of the stored lines that make up a rollback game's passes.
#pragma once

#include "engine/model/id_table.h"
#include "tickscope/model/frame.h"
#include "tickscope/model/note.h"

namespace tickscope {

struct PlayerInput {
  std::string player;   ///< Its name or its number. Empty if the record has none.
  std::string actions;  ///< As JSON, written alike whatever the order of keys and the form of numbers.
  bool predicted = false;
  bool operator==(const PlayerInput&) const = default;
};

/// The `frame` record of a pass that is not the last over its tick.
struct FrameRows {
  std::vector<BodyRow> rows;
  std::optional<std::string> hash;
};

struct StateRecord {
  Tick tick{};
  std::optional<std::uint32_t> pass;  ///< Empty for a record of the same pass as its tick's frame.
  std::variant<FrameRows, Fields, PlayerInput, Change, Rollback, Confirm> content;
};

inline Tick tick_of(const StateRecord& record) { return record.tick; }

/// It uses simdjson, and keeps that library's header out of everything else.
class StateRecordParser {
 public:
  enum class Wanted : std::uint8_t {
    rollbacks,  ///< And confirms.
    last_pass,  ///< Those, and the fields and inputs that stand.
    all_passes,
  };

  StateRecordParser(IdTableRef ids, Wanted wanted);
  StateRecordParser(StateRecordParser&& other) noexcept;
  StateRecordParser& operator=(StateRecordParser&& other) noexcept;
  ~StateRecordParser();

  /// Of a line of a .tickrec's notes. Empty if it is not wanted, or cannot be read.
  std::optional<StateRecord> parse(std::string_view line);

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace tickscope
