#include "engine/analysis/prediction/input_table.h"

#include <set>

#include "engine/analysis/prediction/input_numbers.h"

namespace tickscope::prediction {
namespace {

constexpr double lead_in_ms = 3000;
constexpr std::size_t inputs_before = 6;
constexpr std::size_t inputs_after = 3;
constexpr std::size_t most_inputs = 120;
constexpr std::size_t most_lines_an_input = 12;

struct Numbered {
  StepRecord record;
  std::int64_t number = 0;
};

std::vector<StepRecord> records_near(const MatchPeer& peer, BodyId body, double from_ms, double to_ms) {
  std::vector<StepRecord> records;
  StepReader reader(peer, peer.tick_at(from_ms));
  while (auto record = reader.take_until(to_ms)) {
    if (record->body == body) records.push_back(std::move(*record));
  }
  return records;
}

class TableMaker {
 public:
  TableMaker(const Match& match, const Misprediction& row, Tolerance tolerance)
      : row_(row), tolerance_(tolerance) {
    const MatchPeer& client = match.peer(row.peer);
    const double seen_ms = client.match_ms(row.client_tick);
    const double snap_ms = row.snap ? client.match_ms(row.snap->client_tick) : seen_ms;
    const double server_ms = match.main().match_ms(row.tick);
    read_client(records_near(client, row.client_body, seen_ms - lead_in_ms,
                             std::min(snap_ms, seen_ms + 10 * lead_in_ms) + 1000));
    read_server(records_near(match.main(), row.body, server_ms - lead_in_ms, server_ms + lead_in_ms));
  }

  InputTable make() {
    if (!seen_) return {};
    choose_replay();
    for (const Numbered& each : client_) {
      if (each.record.type == StepRecord::Type::step) place(each, &InputLine::first_pass);
    }
    for (std::size_t i = replay_.first; i < replay_.second; ++i) {
      if (client_[i].record.type == StepRecord::Type::replay) place(client_[i], &InputLine::replay);
    }
    if (replay_.first < replay_.second && client_[replay_.first].record.type == StepRecord::Type::correct)
      place_correction(client_[replay_.first]);
    InputTable table;
    cut_out(table);
    trace_paths(table);
    return table;
  }

 private:
  /// Several replays may go wrong in the same way. The one to show is that which made the snap.
  bool made_the_snap(const StepRecord& record) const {
    return row_.move == Move::replay && row_.snap && record.tick == row_.snap->client_tick;
  }

  bool is_the_difference(const StepRecord& record) const {
    const FieldValue* value = find_value(record.state, row_.difference.field);
    return (record.tick == row_.client_tick || made_the_snap(record)) && record.seq == row_.seen_at_seq &&
           value != nullptr && *value == row_.difference.client &&
           (record.type == StepRecord::Type::correct) == (row_.move == Move::correction);
  }

  void read_client(std::vector<StepRecord> records) {
    bool corrected = false;
    for (StepRecord& record : records) {
      if (!record.seq) continue;
      const std::int64_t known = numbers_.nearest(*record.seq, numbers_.newest());
      if (record.type == StepRecord::Type::step && corrected && numbers_.covers(known))
        record.type = StepRecord::Type::replay;
      corrected = record.type != StepRecord::Type::step;
      const std::int64_t number = corrected ? known : numbers_.next(*record.seq);
      const bool wanted = !seen_ || (made_the_snap(record) && !made_the_snap(client_[*seen_].record));
      if (wanted && is_the_difference(record)) seen_ = client_.size();
      client_.push_back({std::move(record), number});
    }
  }

  void read_server(std::vector<StepRecord> records) {
    if (!seen_) return;
    ServerSteps steps;
    for (StepRecord& record : records) {
      const auto number =
          record.seq ? std::optional(numbers_.nearest(*record.seq, client_[*seen_].number)) : std::nullopt;
      steps.add(std::move(record), number);
      const ServerStep& step = steps[steps.all().end - 1];
      const bool is_input = step.kind == ServerStep::Kind::input || step.kind == ServerStep::Kind::late;
      std::vector<InputLine>& lines = inputs_[(is_input ? number : step.highest).value_or(INT64_MIN)];
      // Of a long wait, the first steps and the last are enough.
      if (lines.size() == most_lines_an_input) lines.erase(lines.begin() + most_lines_an_input / 2);
      lines.push_back({.seq = step.record.seq, .server = step.record, .server_kind = step.kind});
      server_order_.emplace_back((is_input ? number : step.highest).value_or(INT64_MIN),
                                 position_of(step.record.state));
    }
  }

  void choose_replay() {
    const auto is_step = [&](std::size_t i) { return client_[i].record.type == StepRecord::Type::step; };
    const auto is_correction = [&](std::size_t i) {
      return client_[i].record.type == StepRecord::Type::correct;
    };
    std::size_t first = seen_.value_or(0);
    // A first pass may go wrong through the replay before it, as when that skips its last input.
    const bool looks_back = row_.move != Move::first_pass || row_.cause() == CorrectionCause::replay;
    if (looks_back) {
      while (first > 0 && !is_correction(first) && !is_step(first - 1)) --first;
    } else {
      const auto answers = [&](const Numbered& each) {
        return row_.snap ? each.record.tick >= row_.snap->client_tick
                         : each.number >= client_[seen_.value_or(0)].number;
      };
      while (first < client_.size() && !(is_correction(first) && answers(client_[first]))) ++first;
    }
    std::size_t end = first < client_.size() && !is_step(first) ? first + 1 : first;
    while (end < client_.size() && !is_step(end) && !is_correction(end)) ++end;
    replay_ = {first, end};
  }

  /// An input that a side stepped twice gets a second line.
  void place(const Numbered& each, std::optional<StepRecord> InputLine::* column) {
    std::vector<InputLine>& lines = inputs_[each.number];
    const auto free = std::ranges::find_if(
        lines, [&](const InputLine& line) { return line.seq == each.record.seq && !(line.*column); });
    const auto after_own =
        std::ranges::find_if(lines, [&](const InputLine& line) { return line.seq != each.record.seq; });
    (free != lines.end() ? *free : *lines.insert(after_own, {.seq = each.record.seq})).*column = each.record;
  }

  /// Beside the state that it rightly holds, and otherwise beside the input that it names.
  void place_correction(const Numbered& correction) {
    const bool names_an_input = numbers_.covers(correction.number);
    for (auto& [number, lines] : inputs_ | std::views::reverse) {
      if (names_an_input && number != correction.number) continue;
      for (InputLine& line : lines) {
        if (line.replay || !line.server || !tolerance_.equal(correction.record.state, line.server->state))
          continue;
        line.replay = correction.record;
        return;
      }
    }
    std::vector<InputLine>& lines = inputs_[correction.number];
    if (lines.empty()) lines.push_back({.seq = correction.record.seq});
    // A replay of the acknowledged input moves down a line.
    if (lines.front().replay)
      lines.insert(lines.begin() + 1, {.seq = lines.front().seq, .replay = lines.front().replay});
    lines.front().replay = correction.record;
  }

  void cut_out(InputTable& table) {
    std::int64_t low = client_[seen_.value_or(0)].number;
    std::int64_t high = low;
    for (std::size_t i = replay_.first; i < replay_.second; ++i) {
      if (!inputs_.contains(client_[i].number)) continue;
      low = std::min(low, client_[i].number);
      high = std::max(high, client_[i].number);
    }
    auto first = inputs_.lower_bound(low);
    for (std::size_t i = 0; i < inputs_before && first != inputs_.begin(); ++i) --first;
    std::size_t past = 0;
    for (std::size_t count = 0; first != inputs_.end() && count < most_inputs; ++first, ++count) {
      if (first->first > high && ++past > inputs_after) break;
      shown_ = {count == 0 ? first->first : shown_.first, first->first};
      std::ranges::move(first->second, std::back_inserter(table.lines));
    }
    // A line with no step of the server's is looked at with the next one that has.
    Tick tick = row_.tick;
    for (const InputLine& line : table.lines) tick = line.server ? line.server->tick : tick;
    for (std::size_t i = table.lines.size(); i-- > 0;) {
      InputLine& line = table.lines[i];
      line.tick = tick = line.server ? line.server->tick : tick;
      if (const auto& record = line.of(row_.move); record && is_the_difference(*record))
        table.first_difference = i;
    }
  }

  void trace_paths(InputTable& table) const {
    const auto is_shown = [&](std::int64_t number) {
      return number >= shown_.first && number <= shown_.second;
    };
    const std::size_t predicted_end =
        row_.move == Move::first_pass ? std::max(replay_.first, seen_.value_or(0) + 1) : replay_.first;
    for (std::size_t i = 0; i < client_.size(); ++i) {
      const std::optional<Vec2d> at = position_of(client_[i].record.state);
      if (!at) continue;
      if (i >= replay_.first && i < replay_.second) {
        table.replayed_path.push_back(*at);
      } else if (i < predicted_end && client_[i].record.type == StepRecord::Type::step &&
                 is_shown(client_[i].number)) {
        table.predicted_path.push_back(*at);
      }
    }
    for (const auto& [number, at] : server_order_) {
      if (at && is_shown(number)) table.server_path.push_back(*at);
    }
  }

  const Misprediction& row_;
  Tolerance tolerance_;
  InputNumbers numbers_;
  std::vector<Numbered> client_;
  std::optional<std::size_t> seen_;             ///< The client's record in which the difference was seen.
  std::pair<std::size_t, std::size_t> replay_;  ///< Its records from the correction up to the replay's end.
  std::map<std::int64_t, std::vector<InputLine>> inputs_;
  std::vector<std::pair<std::int64_t, std::optional<Vec2d>>> server_order_;
  std::pair<std::int64_t, std::int64_t> shown_;
};

}  // namespace

InputTable InputTable::of(const Match& match, const Misprediction& misprediction, Tolerance tolerance) {
  return match.find(misprediction.peer) != nullptr ? TableMaker(match, misprediction, tolerance).make()
                                                   : InputTable();
}

std::vector<std::string> InputTable::fields() const {
  std::set<std::string, decltype(&comes_before)> names(&comes_before);
  for (const InputLine& line : lines) {
    for (const auto* record : {&line.first_pass, &line.replay, &line.server}) {
      if (!*record) continue;
      for (const auto& [name, value] : (*record)->state) names.insert(name);
    }
  }
  return {names.begin(), names.end()};
}

std::optional<double> InputTable::error(std::size_t line, Move move, std::string_view field) const {
  const std::optional<StepRecord>& client = lines[line].of(move);
  // An input that the server never stepped is held against the state that it had then.
  while (line > 0 && !lines[line].server && lines[line].tick < lines.back().tick) --line;
  const std::optional<StepRecord>& server = lines[line].server;
  if (!client || !server) return std::nullopt;
  if (field.empty()) {
    const auto predicted = position_of(client->state);
    const auto actual = position_of(server->state);
    return predicted && actual ? std::optional(length(*predicted - *actual)) : std::nullopt;
  }
  const FieldValue* predicted = find_value(client->state, field);
  const FieldValue* actual = find_value(server->state, field);
  if (predicted == nullptr || actual == nullptr) return std::nullopt;
  const double* a = std::get_if<double>(predicted);
  const double* b = std::get_if<double>(actual);
  return a != nullptr && b != nullptr ? std::min(std::abs(*a - *b), 1e300) : *predicted == *actual ? 0 : 1;
}

Bounds InputTable::bounds(const Frame& world, const Misprediction& misprediction) const {
  Bounds all;
  for (const auto* path : {&predicted_path, &replayed_path, &server_path}) {
    for (const Vec2d point : *path) all.add(narrow(point));
  }
  if (misprediction.snap) {
    for (const Vec2d end : {misprediction.snap->from, misprediction.snap->to}) all.add(narrow(end));
  }
  if (const LayoutBody* body = world.layout->find(misprediction.body))
    all.add(
        misprediction.actual_at ? narrow(*misprediction.actual_at) : world.state_of(body->id)->pose.position,
        1.3F * body->reach);
  return all;
}

}  // namespace tickscope::prediction
