// Reads one log's `step`, `correct` and `override` records in order, a stretch of the match at a time.
#pragma once

#include <deque>

#include "engine/analysis/prediction/misprediction.h"
#include "engine/format/jsonl/prediction_record.h"
#include "engine/store/match/match.h"
#include "engine/store/parsed_notes.h"

namespace tickscope::prediction {

/// Any of the three.
struct StepRecord {
  enum class Type : std::uint8_t { step, replay, correct, override };

  Type type = Type::step;
  Tick tick{};
  BodyId body{};
  std::optional<std::int64_t> seq{};
  std::string input{};  ///< Or an override's `why`.
  std::optional<double> dt_ms{};
  FieldList state{};
  double time_ms = 0;    ///< Of its tick, on the match's clock.
  std::size_t gaps = 0;  ///< How many stretches of the log before it are lost.
};

/// It refers to the peer.
class StepReader {
 public:
  StepReader(const MatchPeer& peer, Tick first, std::vector<TickRange> gaps = {});

  /// Of the next record; empty at the end.
  std::optional<double> next_ms() const {
    return ahead_.empty() ? std::nullopt : std::optional(ahead_.front().time_ms);
  }
  /// The next record, unless it is later than this.
  std::optional<StepRecord> take_until(double time_ms);
  /// Whether `take_until` would have to read the log. `read_ahead` spares it that, and readers may do so at
  /// once.
  bool runs_out_by(double time_ms) const { return !ended_ && ahead_.back().time_ms <= time_ms; }
  void read_ahead();

 private:
  void read_next();

  const MatchPeer* peer_;
  ParsedNotes<PredictionRecordParser> notes_;
  std::vector<TickRange> gaps_;
  std::deque<StepRecord> ahead_;  ///< Empty only at the end.
  bool ended_ = false;
  std::optional<std::pair<Tick, double>> timed_;  ///< The latest tick that was looked up, and its time.
};

}  // namespace tickscope::prediction
