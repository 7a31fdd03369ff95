#include "engine/store/passes/pass_reader.h"

#include "engine/model/limits.h"

namespace tickscope {
namespace {

PlayerInput& place_of_player(PlayerInputs& inputs, const std::string& player) {
  const auto found = std::ranges::lower_bound(inputs, player, {}, &PlayerInput::player);
  return found != inputs.end() && found->player == player ? *found : *inputs.insert(found, {player});
}

/// Within one pass a player's records add up, but what is known replaces a guess.
void add_within_pass(PlayerInputs& inputs, PlayerInput input) {
  PlayerInput& held = place_of_player(inputs, input.player);
  if (held.actions.size() <= 2 || (held.predicted && !input.predicted)) {
    held = std::move(input);
  } else if (input.actions.size() > 2) {
    held.actions.back() = ',';
    held.actions.append(input.actions, 1);
  }
}

void replace_inputs(PlayerInputs& inputs, const PlayerInputs& later) {
  for (const PlayerInput& input : later) place_of_player(inputs, input.player) = input;
}

}  // namespace

const PlayerInput* input_of(const PlayerInputs& inputs, std::string_view player) {
  const auto found = std::ranges::lower_bound(inputs, player, std::less(), &PlayerInput::player);
  return found != inputs.end() && found->player == player ? &*found : nullptr;
}

PassReader::PassReader(const Recording& recording, Passes passes)
    : PassReader(recording, passes, {recording.ticks().first}) {}

PassReader::PassReader(const Recording& recording, Passes passes, Start start)
    : recording_(&recording),
      all_(passes == Passes::all),
      source_(recording, start.tick,
              all_ ? StateRecords::Wanted::all_passes : StateRecords::Wanted::last_pass),
      first_fields_(std::move(start.fields)) {
  if (!recording.empty()) next_tick_ = start.tick;
  const std::uint32_t number = start.pass ? start.pass->pass : 0;
  running_[number].pass = {.number = number, .began = std::move(start.pass)};
}

void PassReader::gather(Tick tick) {
  records_.clear();
  rollbacks_.clear();
  current_.has_own_input = false;
  const std::uint32_t own = running_.rbegin()->first;
  while (auto record = source_.take_until(tick)) {
    auto& content = record->content;
    if (auto* rollback = std::get_if<Rollback>(&content)) rollbacks_.push_back(std::move(*rollback));
    if (std::holds_alternative<Rollback>(content) || std::holds_alternative<Confirm>(content)) continue;
    Records& records = records_[record->pass.value_or(own)];
    if (auto* frame = std::get_if<FrameRows>(&content)) records.frames.push_back(std::move(*frame));
    if (auto* change = std::get_if<Change>(&content)) records.changes.push_back(std::move(*change));
    if (auto* fields = std::get_if<Fields>(&content)) records.fields.push_back(std::move(*fields));
    if (auto* input = std::get_if<PlayerInput>(&content)) {
      add_within_pass(records.inputs, std::move(*input));
      current_.has_own_input = current_.has_own_input || !record->pass;
    }
  }
}

PassStateRef PassReader::final_state(Tick tick) {
  const auto& [own, running] = *running_.rbegin();
  auto state = running.base ? std::make_shared<PassState>(*running.base) : std::make_shared<PassState>();
  state->take_frame(recording_->frame(tick));
  for (const Fields& fields : std::exchange(first_fields_, {})) state->set(fields);
  for (const Fields& fields : records_[own].fields) state->set(fields);
  return state;
}

PassStateRef PassReader::state_from(const PassState& base, Tick tick, std::uint32_t pass) {
  Records& records = records_[pass];
  auto state = std::make_shared<PassState>(base);
  state->begin(tick);
  state->apply(std::move(records.changes), records.frames);
  for (const Fields& fields : records.fields) state->set(fields);
  return state;
}

void PassReader::step_passes(Tick tick) {
  const std::uint32_t own = running_.rbegin()->first;
  running_[own].last_final = tick;
  const PassStateRef last = final_state(tick);
  current_.passes.clear();
  for (auto it = running_.begin(); it != running_.end();) {
    auto& [number, running] = *it;
    const auto end = ends_.find(number);
    // After damage, the rollback that ended a pass may be lost.
    const bool over = !all_ || last->frame.lost || (end != ends_.end() && end->second < tick) ||
                      tick - running.last_final > limits::reorder_ticks;
    if (number != own && over) {
      if (end != ends_.end()) ends_.erase(end);
      it = running_.erase(it);
      continue;
    }
    running.pass.state = number == own ? last : state_from(*running.base, tick, number);
    current_.passes.push_back(running.pass);
    running.pass.before = running.base = running.pass.state;
    ++it;
  }
}

void PassReader::begin_passes(Tick tick) {
  current_.restores.clear();
  std::ranges::sort(rollbacks_, {}, &Rollback::pass);
  for (const Rollback& rollback : rollbacks_) {
    // It goes back to the frame that the latest pass before it made.
    const auto later = running_.lower_bound(rollback.pass);
    if (all_) ends_[rollback.pass - 1] = rollback.from;
    if (later == running_.begin() || running_.contains(rollback.pass)) continue;
    const Running& parent = std::prev(later)->second;
    const Records& records = records_[rollback.pass];
    const bool logged = !records.frames.empty() || !records.fields.empty();
    const PassStateRef restored = logged ? state_from(*parent.base, tick, rollback.pass) : nullptr;
    if (all_) current_.restores.push_back({rollback, parent.base, restored});
    running_[rollback.pass] = {{.number = rollback.pass,
                                .began = rollback,
                                .restore_logged = logged,
                                .before = logged ? restored : parent.base,
                                .held = parent.pass.held},
                               parent.base,
                               tick};
  }
}

void PassReader::hand_out_inputs() {
  PlayerInputs& known = current_.inputs;
  known.clear();
  auto records = records_.begin();
  for (auto& [number, running] : running_) {
    for (; records != records_.end() && records->first <= number; ++records)
      replace_inputs(known, records->second.inputs);
    if (!all_) continue;
    running.pass.inputs = known;
    replace_inputs(running.pass.held, known);
  }
  for (; records != records_.end(); ++records) replace_inputs(known, records->second.inputs);
}

const TickPasses& PassReader::next() {
  const Tick tick = current_.tick = *next_tick_;
  next_tick_ = recording_->next_stored(tick);
  gather(tick);
  step_passes(tick);
  begin_passes(tick);
  hand_out_inputs();
  return current_;
}

}  // namespace tickscope
