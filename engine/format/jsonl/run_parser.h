// Takes the records of one run of a game, from its header on, and gives them to a writer in order of tick.
#pragma once

#include "engine/format/json/hint_cache.h"
#include "engine/format/jsonl/line_parser.h"
#include "engine/format/jsonl/reader.h"
#include "engine/format/jsonl/tick_assembler.h"
#include "engine/format/jsonl/tick_sorter.h"

namespace tickscope {

/// Thrown at the first record that is out of order, if the run was not being sorted. It must be read again.
struct NeedsSorting : std::exception {};

class RunParser {
 public:
  /// A log from a `peer` is always sorted. `may_read_again` says whether NeedsSorting may be thrown.
  RunParser(JsonValue header, const WriterFactory& make, bool sorted, std::function<bool()> may_read_again);
  RunParser(const RunParser&) = delete;
  RunParser& operator=(const RunParser&) = delete;
  ~RunParser() = default;

  /// Whether the record is a plain note that comes in its place. `take_plain` then takes it.
  bool can_take_plain(const JsonLineParser& loaded);
  void take_plain(std::size_t line);
  void take(JsonValue json, std::size_t line);
  /// For a file that has run out for now. False if it has ended.
  bool pause();
  void finish(bool whole);

  const Header& header() const { return header_; }
  RecordingWriter& writer() { return *writer_; }
  int version() const { return header_.version; }
  bool has_ended() const { return ending_.has_value(); }
  /// False for a tick that is after the end, or too far back.
  bool has_place_for(Tick tick) const;
  /// Whether any record came out of order.
  bool went_back() const { return went_back_; }
  /// Each names its line, and is given once.
  Warnings take_warnings() { return std::exchange(warnings_, {}); }
  /// Notes what the last record gave cause for.
  void collect_slips(std::size_t line);

 private:
  void reach(Tick tick);
  void assemble_plain(std::size_t line);
  void assemble(JsonValue json, Tick tick, std::size_t line);
  void take_end(JsonValue json, Tick tick);
  void take_late(JsonValue json, Tick tick, Tick reached, std::size_t line);

  Warnings slips_;
  HintCache hints_;
  Header header_;
  std::shared_ptr<IdTable> ids_ = std::make_shared<IdTable>();
  ReadContext context_;
  std::unique_ptr<RecordingWriter> writer_;
  TickAssembler assembler_;
  std::optional<TickSorter> sorter_;
  std::function<bool()> may_read_again_;
  JsonLineParser held_parser_;
  Note plain_;  ///< See `JsonLineParser::plain_note`.
  bool promises_end_ = false;
  std::optional<Tick> latest_;  ///< That the assembler has.
  std::optional<Ending> ending_;
  Tick end_tick_{};
  bool went_back_ = false;
  bool warned_of_late_ = false;
  Warnings warnings_;
  std::set<std::string> said_;
  int idle_waits_ = 0;
};

[[noreturn]] void refuse_going_back(Tick tick, Tick latest, bool may_roll_back = false);

}  // namespace tickscope
