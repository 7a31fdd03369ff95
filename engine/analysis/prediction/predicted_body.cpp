#include "engine/analysis/prediction/predicted_body.h"

#include "engine/analysis/prediction/correction_causes.h"

namespace tickscope::prediction {
namespace {

using RecordType = StepRecord::Type;

constexpr std::size_t most_waiting = 1 << 16;
/// A replay goes back over a round trip's inputs, which are far fewer.
constexpr std::size_t inputs_kept = 1024;
constexpr std::size_t harmless_after = 3;
/// The step that explains a wrong state is seldom further from it than this.
constexpr double near_gap_ms = 300;

}  // namespace

bool PredictedBody::is_unmarked_replay(const StepRecord& record) const {
  if (record.type != RecordType::step || !record.seq || latest_correction_ != record.tick) return false;
  const std::int64_t number = numbers_.nearest(*record.seq, numbers_.newest());
  return numbers_.covers(number) && number >= latest_acknowledged_;
}

void PredictedBody::add_client(StepRecord record) {
  if (record.type == RecordType::override) return;
  if (is_unmarked_replay(record)) {
    record.type = RecordType::replay;
    ++coverage_->unmarked_replays;
  }
  std::optional<std::int64_t> number;
  if (record.seq) {
    number = record.type == RecordType::step ? numbers_.next(*record.seq)
                                             : numbers_.nearest(*record.seq, numbers_.newest());
  }
  if (record.type == RecordType::correct) {
    // One that names no input of the client's may be a fresh start, with the inputs numbered anew.
    latest_correction_ = number && numbers_.covers(*number) ? std::optional(record.tick) : std::nullopt;
    latest_acknowledged_ = number;
  } else if (record.type == RecordType::step) {
    latest_correction_.reset();
  }
  latest_ms_ = std::max(latest_ms_, record.time_ms);
  waiting_.push_back({std::move(record), number});
}

void PredictedBody::add_server(StepRecord record) {
  if (record.type == RecordType::correct) return;
  std::optional<std::int64_t> number;
  if (record.seq)
    number = numbers_.nearest(*record.seq, server_has_joined_ ? server_.highest() : std::nullopt);
  if (number && numbers_.covers(*number) && !std::exchange(server_has_joined_, true) &&
      server_.highest() > numbers_.newest()) {
    // Those so far were of another client, which had this body before.
    server_ = {};
    agreed_.reset();
  }
  server_.add(std::move(record), number);
}

bool PredictedBody::is_due(const Waiting& waiting, double now_ms) const {
  double answered_ms = waiting.record.time_ms;
  if (waiting.number && waiting.record.type != RecordType::correct) {
    // The last input before a pause may be lost, and only the next one shows that.
    const std::size_t answer = server_.reaching(*waiting.number);
    if (answer == server_.all().end) return false;
    answered_ms = std::max(answered_ms, server_[answer].record.time_ms);
  }
  return now_ms - answered_ms >= patience_ms;
}

void PredictedBody::catch_up(double now_ms) {
  while (!waiting_.empty() && (waiting_.size() > most_waiting || is_due(waiting_.front(), now_ms)))
    take_next();
  server_.forget_before((waiting_.empty() ? now_ms : waiting_.front().record.time_ms) - 2 * patience_ms);
}

void PredictedBody::finish() {
  while (!waiting_.empty()) take_next();
  if (held_) snaps_.end(position_of(*held_), *found_);
}

void PredictedBody::take_next() {
  auto [record, number] = std::move(waiting_.front());
  waiting_.pop_front();
  if (std::exchange(gaps_, record.gaps) != record.gaps) {
    held_.reset();
    held_as_of_.reset();
    agreed_.reset();
    agrees_ = false;
    snaps_ = {};
  }
  const std::optional<Vec2d> from = held_ ? position_of(*held_) : std::nullopt;
  if (record.type != RecordType::replay) snaps_.end(from, *found_);
  if (record.type == RecordType::correct) {
    snaps_.begin(
        from ? std::optional(Snap{record.tick, pair_.server->tick_at(record.time_ms), *from, *from, heading_})
             : std::nullopt);
    take_correction(record, number);
  } else if (number) {
    take_step(record, *number);
  } else if (agrees_) {
    agreed_ = held_as_of_ ? last_equal(record.state, server_.held_at(*held_as_of_)) : std::nullopt;
  }

  just_corrected_ = record.type == RecordType::correct;
  FieldList state = held_ ? overlaid(*held_, record.state) : record.state;
  if (record.type == RecordType::step && number) {
    if (const auto to = position_of(state); from && to) heading_ = *to - *from;
    if (inputs_.size() == inputs_kept) inputs_.pop_front();
    if (inputs_.empty() || inputs_.back().number < *number)
      inputs_.push_back({*number, std::move(record), std::move(held_)});
  }
  held_ = std::move(state);
}

std::optional<std::size_t> PredictedBody::last_equal(const FieldList& state, ServerSteps::Span span) const {
  for (const std::size_t index : span.indexes() | std::views::reverse) {
    if (tolerance_.equal(state, server_[index].record.state)) return index;
  }
  return std::nullopt;
}

bool PredictedBody::has_gap(std::size_t first, std::size_t last) const {
  const ServerSteps::Span all = server_.all();
  return server_[std::max(first, all.first)].record.gaps != server_[std::min(last, all.end - 1)].record.gaps;
}

bool PredictedBody::is_near_gap(std::size_t step) const {
  const ServerSteps::Span all = server_.all();
  if (all.empty()) return false;
  const auto time_ms = [&](std::size_t index) { return server_[index].record.time_ms; };
  const double from_ms = time_ms(std::clamp(step, all.first + 1, all.end) - 1);
  return pair_.server->has_gap(from_ms - near_gap_ms, time_ms(std::min(step, all.end - 1)) + near_gap_ms);
}

std::optional<std::size_t> PredictedBody::answer_to(std::int64_t number) const {
  // A game may take several steps for one input, on both sides.
  if (held_as_of_ == number && agreed_ && *agreed_ >= server_.all().first &&
      *agreed_ + 1 < server_.all().end && server_[*agreed_ + 1].number == number)
    return *agreed_ + 1;
  return server_.find(number);
}

bool PredictedBody::would_show(const StepRecord& step, std::int64_t number) const {
  const std::size_t next = server_.reaching(number);
  if (next == server_.all().end) return false;
  constexpr double overtaking_ms = 250;
  if (pair_.server->has_gap(server_[next].record.time_ms, server_[next].record.time_ms + overtaking_ms))
    return false;
  if (server_.reorders() && pair_.server->last_ms() - server_[next].record.time_ms < overtaking_ms)
    return false;
  if (next > server_.all().first && server_[next - 1].highest) return !has_gap(next - 1, next);
  return server_.all().first == 0 && server_[next].record.gaps == 0 && step.type == RecordType::step &&
         step.time_ms >= pair_.server->first_ms();
}

void PredictedBody::count_first_pass(const StepRecord& step, bool applied) {
  ++coverage_->compared;
  coverage_->applied += applied ? 1 : 0;
  if (!agrees_) {
    ++coverage_->untested;
  } else if (held_ && !tolerance_.equal(*held_, step.state)) {
    ++coverage_->tested;
  }
}

void PredictedBody::see_harmless(const StepRecord& step, const StepRecord& answer) {
  if (harmless_inputs_ < harmless_after && !tolerance_.equal_inputs(step.input, answer.input))
    ++harmless_inputs_;
  if (!tolerance_.equal_lengths(step.dt_ms, answer.dt_ms)) ++harmless_lengths_;
  input_extras_.see_harmless(step.input, answer.input);
}

void PredictedBody::agree(std::size_t step) {
  agrees_ = true;
  agreed_ = step;
  snaps_.agree(step);
}

void PredictedBody::take_step(const StepRecord& step, std::int64_t number) {
  const bool is_new = step.type == RecordType::step;
  const std::optional<std::size_t> own = answer_to(number);
  // With no correction logged, a replay starts from a state that the log does not show.
  const bool rewound = step.type == RecordType::replay && !snaps_.under_way() && held_as_of_ >= number;
  if (rewound) {
    held_.reset();
    agreed_.reset();
  }
  const std::optional<std::int64_t> previous = rewound ? std::nullopt : held_as_of_;
  held_as_of_ = number;
  coverage_->inputs += is_new ? 1 : 0;
  if (!own && !would_show(step, number)) {
    // Within a gap the two may have parted, for a reason that no later step shows.
    if (is_near_gap(server_.reaching(number))) agrees_ = false;
    agreed_.reset();
    return;
  }
  const ServerSteps::Span held = server_.held_at(number);
  const std::size_t actual = own.value_or(held.empty() ? held.end : held.end - 1);
  const StepRecord& answer = server_[actual].record;
  if (!share_a_field(step.state, answer.state)) {
    ++coverage_->without_common_field;
    return;
  }
  if (is_new) count_first_pass(step, own.has_value());
  if (own && tolerance_.equal(step.state, answer.state)) {
    if (is_new) see_harmless(step, answer);
    agree(*own);
    return;
  }
  // A server that lacks an input may guess it rightly, and one that has it late may end up in the same place.
  if (const auto same =
          own && server_[*own].kind == ServerStep::Kind::late ? std::nullopt : last_equal(step.state, held)) {
    agree(*same);
    return;
  }
  if (agrees_ && !has_gap(agreed_.value_or(actual), actual)) {
    // Each replay meets the same fault again, until a correction gets past it.
    snaps_.meet_again(number);
    if (!reported_.contains(number) || (previous && server_.held_at(*previous).end < actual)) {
      const Harmless harmless{harmless_inputs_ >= harmless_after, harmless_lengths_ >= harmless_after,
                              input_extras_.are_all_that_differs(step.input, answer.input, tolerance_)};
      report(step, actual,
             judge_step({pair_, server_, inputs_, step, number, held_, previous, just_corrected_, agreed_,
                         own, harmless, tolerance_}));
    }
  }
  agrees_ = false;
  agreed_.reset();
}

void PredictedBody::take_correction(const StepRecord& correction, std::optional<std::int64_t> number) {
  ++coverage_->corrections;
  held_as_of_ = number;
  agreed_.reset();
  ServerSteps::Span named = number ? server_.held_at(*number) : ServerSteps::Span();
  // Until the server has applied an input, games acknowledge 0 or -1.
  has_acknowledged_ = has_acknowledged_ || !named.empty();
  if (number && !has_acknowledged_ && correction.seq <= 0 && server_.all().first == 0) named.first = 0;
  if (server_.all().empty() || !share_a_field(correction.state, server_[server_.all().end - 1].record.state))
    return;
  // A game may acknowledge input 0 when it starts a round. Any state that the server held may then be right.
  const ServerSteps::Span before_now{
      server_.all().first, inputs_.empty() ? server_.all().end : server_.held_at(inputs_.back().number).end};
  if (const std::optional<std::size_t> same =
          last_equal(correction.state, named.empty() ? before_now : named)) {
    ++coverage_->corrections_compared;
    if (named.empty()) held_as_of_ = server_[*same].highest;
    agree(*same);
    return;
  }
  const bool after_servers_log =
      named.end == server_.all().end && correction.time_ms > pair_.server->last_ms();
  if (!number || named.empty() || after_servers_log) return;
  // The state that it names may be one of those in the gap.
  if (has_gap(named.first, named.end) || is_near_gap(named.first) || is_near_gap(named.end)) {
    agrees_ = false;
    return;
  }
  ++coverage_->corrections_compared;
  snaps_.acknowledge(*number);
  agrees_ = false;
  CorrectionVerdict verdict =
      judge_correction({correction.state, held_.value_or(FieldList()), server_, named, tolerance_,
                        pair_.server->recording.header().units_per_meter, usual_});
  if (verdict.only_fit) usual_ = cause_of(verdict.evidence);
  report(correction, verdict.actual, {std::move(verdict.evidence), *number, correction.seq.value_or(0)});
}

void PredictedBody::report(const StepRecord& record, std::size_t actual, StepVerdict verdict) {
  const StepRecord& answer = server_[actual].record;
  std::vector<Difference> differences = tolerance_.differences(record.state, answer.state);
  if (cause_of(verdict.evidence) == CorrectionCause::unexplained &&
      (is_near_gap(actual) || pair_.client->has_gap(record.time_ms - near_gap_ms, record.time_ms)))
    return;
  if (differences.empty() || !reported_.insert(verdict.number).second) return;
  const Move move = record.type == RecordType::correct  ? Move::correction
                    : record.type == RecordType::replay ? Move::replay
                                                        : Move::first_pass;
  if (auto* lost = std::get_if<InputLost>(&verdict.evidence)) {
    // The client's later inputs are still waiting.
    std::int64_t counted = std::max(verdict.number, inputs_.empty() ? verdict.number : inputs_.back().number);
    for (const Waiting& later : waiting_) {
      if (later.record.type != RecordType::step || later.number <= counted) continue;
      counted = later.number.value_or(counted);
      if (counted >= server_[verdict.parted].highest || server_.find(counted)) break;
      ++lost->count;
    }
  }
  snaps_.add(found_->size(), verdict.number,
             move == Move::correction ? std::nullopt : std::optional(verdict.parted));
  found_->push_back(
      {.peer = pair_.client->name,
       .body = pair_.body,
       .client_body = pair_.client_body,
       .seq = verdict.seq,
       .move = move,
       .seen_at_seq = record.seq.value_or(0),
       .tick = server_[move == Move::correction ? actual : std::max(actual, verdict.parted)].record.tick,
       .client_tick = record.tick,
       .difference = std::move(differences.front()),
       .predicted_at = position_of(record.state),
       .actual_at = position_of(answer.state),
       .evidence = std::move(verdict.evidence)});
}

}  // namespace tickscope::prediction
