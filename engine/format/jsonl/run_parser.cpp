#include "engine/format/jsonl/run_parser.h"

#include <fmt/core.h>

#include "engine/format/json/record_fields.h"

namespace tickscope {
namespace {

bool steers_reading(std::string_view type) {
  const std::uint64_t word = word_of(type);
  return word == word_of("end") || word == word_of("rollback") || word == word_of("confirm");
}

}  // namespace

void refuse_going_back(Tick tick, Tick latest, bool may_roll_back) {
  throw InputError(
      fmt::format("tick {} comes after tick {}; ticks must never go back{}", tick, latest,
                  may_roll_back ? ", but by a `rollback` record; log one on loading a saved state" : ""));
}

RunParser::RunParser(JsonValue header, const WriterFactory& make, bool sorted,
                     std::function<bool()> may_read_again)
    : header_(read_header(header, {&slips_, true})),
      context_{&slips_, true, header_.version, ids_.get(), &hints_},
      writer_(make(header_, ids_)),
      assembler_(header_, *writer_, context_),
      may_read_again_(std::move(may_read_again)) {
  const auto ends = Members(header, {}).take("ends");
  promises_end_ = ends && ends->boolean();
  if (!sorted && !(header_.peer && header_.peer->role == Role::peer)) return;
  const auto take_record = [this](std::string_view text, std::size_t line) {
    const bool loaded = held_parser_.load(text);
    if (loaded && held_parser_.plain_note(header_.version, plain_)) return assemble_plain(line);
    const std::optional<JsonValue> parsed = loaded ? held_parser_.value() : std::nullopt;
    const auto document = parsed ? std::nullopt : std::optional(JsonDocument(text));
    const JsonValue json = parsed ? *parsed : document->root();

    assemble(json, read_as<Tick>(json.get("tick")), line);
    collect_slips(line);
  };
  const auto take_note = [this](Note&& note, std::size_t line) {
    reach(tick_of(note));
    assembler_.add(std::move(note), line);
    collect_slips(line);
  };
  sorter_.emplace(context_, TickSorter::Output{take_record, take_note});
}

void RunParser::collect_slips(std::size_t line) {
  constexpr std::size_t most_slips = 20;
  if (slips_.empty()) return;
  for (const std::string& slip : std::exchange(slips_, {})) {
    if (said_.size() < most_slips && said_.insert(slip).second)
      warnings_.push_back(fmt::format("line {}: {}", line, slip));
  }
  if (said_.size() == most_slips) hints_.stop_warning();
}

void RunParser::reach(Tick tick) {
  if (latest_ && tick > *latest_) assembler_.close_tick();
  latest_ = tick;
}

bool RunParser::has_place_for(Tick tick) const {
  const Tick reached = (sorter_ ? sorter_->reached() : latest_).value_or(tick);
  return !(ending_ && tick > end_tick_) &&
         reached - tick <= (header_.replayable() ? 0 : limits::reorder_ticks);
}

bool RunParser::can_take_plain(const JsonLineParser& loaded) {
  return !sorter_ && !ending_ && loaded.plain_note(header_.version, plain_) && tick_of(plain_) >= latest_;
}

void RunParser::take_plain(std::size_t line) {
  idle_waits_ = 0;
  assemble_plain(line);
}

void RunParser::assemble_plain(std::size_t line) {
  reach(tick_of(plain_));
  assembler_.add(std::move(plain_), line);
}

void RunParser::assemble(JsonValue json, Tick tick, std::size_t line) {
  reach(tick);
  on_line(line, [&] { assembler_.add(json, tick, line); });
}

void RunParser::take_end(JsonValue json, Tick tick) {
  Members members = record_members(json, {});
  members.take("tick");
  ending_ = Ending{true, members.unknown()};
  end_tick_ = tick;
}

/// For a log that is being followed, whose earlier ticks have been shown already.
void RunParser::take_late(JsonValue json, Tick tick, Tick reached, std::size_t line) {
  Note note = read_note(json, context_);
  if (std::holds_alternative<UnknownRecord>(note)) return;
  const double time_ms = assembler_.time_of_earlier(tick, header_.tick_hz);
  if (auto* shot = std::get_if<Shot>(&note)) shot->now_ms = shot->now_ms.value_or(time_ms);
  if (auto* fire = std::get_if<Fire>(&note)) fire->time_ms = fire->time_ms.value_or(time_ms);
  if (auto* message = std::get_if<Message>(&note)) message->time_ms = message->time_ms.value_or(time_ms);
  std::visit([&](auto& record) { record.tick = reached; }, note);
  reach(reached);
  assembler_.add(std::move(note), line);
}

void RunParser::take(JsonValue json, std::size_t line) {
  idle_waits_ = 0;
  const auto type = on_line(line, [&] { return std::string_view(json.get("type").text()); });
  const Tick tick = on_line(line, [&] { return read_as<Tick>(json.get("tick")); });
  if (!sorter_ && !ending_ && tick >= latest_ && !steers_reading(type)) {
    assemble(json, tick, line);
    return collect_slips(line);
  }
  const bool is_rollback = header_.version >= 2 && type == "rollback";
  const bool is_confirm = header_.version >= 2 && type == "confirm";
  const Tick reached = (sorter_ ? sorter_->reached() : latest_).value_or(tick);
  const bool late = tick < reached && !is_rollback && !is_confirm;
  const bool handled = on_line(line, [&] {
    if (late && (!may_be_late(type) || header_.replayable()))
      refuse_going_back(tick, reached, header_.peer && header_.peer->role == Role::peer);
    if (is_rollback && header_.replayable()) throw InputError("a replay cannot have a rollback");
    if (ending_ && tick > end_tick_ && !is_confirm)
      throw InputError(fmt::format("a record of tick {} comes after the end, at tick {}", tick, end_tick_));
    went_back_ = went_back_ || late || is_rollback || is_confirm;
    if (!sorter_ && (late || is_rollback) && may_read_again_()) throw NeedsSorting();
    if (late && !std::exchange(warned_of_late_, true)) {
      warnings_.push_back(
          fmt::format("line {}: this record of tick {} comes after tick {}, and is put in its place", line,
                      tick, reached));
    }
    if (type == "end") {
      take_end(json, tick);
    } else if (late && !may_read_again_() && (!sorter_ || tick < sorter_->settled())) {
      take_late(json, tick, latest_.value_or(reached), line);
    } else if (is_rollback && sorter_ && tick < sorter_->settled() && !may_read_again_()) {
      throw InputError(fmt::format(
          "a rollback to tick {} after tick {} is too far back to be followed; open the log once it ends",
          tick, reached));
    } else if (sorter_) {
      sorter_->add(json, tick, line);
    } else if (is_rollback) {
      throw InputError(R"(to be followed, a log with rollbacks needs the role "peer"; open it once it ends)");
    } else if (is_confirm) {
      Confirm confirm = std::get<Confirm>(read_note(json, context_));
      reach(confirm.tick = reached);
      assembler_.add(std::move(confirm), line);
    } else {
      return false;
    }
    return true;
  });
  if (!handled) assemble(json, tick, line);
  collect_slips(line);
  if (sorter_) sorter_->settle_old();
}

bool RunParser::pause() {
  // A tick is known to be whole only when the next begins. If none does, it is shown as it stands.
  constexpr int patient_waits = 10;
  const bool idle = ++idle_waits_ == patient_waits;
  if (sorter_ && sorter_->reached()) {
    const Tick reached = *sorter_->reached();
    const auto deepest = static_cast<std::int64_t>(std::clamp(2 * header_.tick_hz, 30.0, 1000.0));
    const bool may_roll_back = header_.peer && header_.peer->role == Role::peer;
    const Tick final = may_roll_back ? sorter_->confirmed() : reached;
    sorter_->settle_before(std::max(reached - deepest, idle ? std::min(final, reached) : Tick{}));
  }
  if (latest_ && idle) assembler_.show_tick();
  writer_->flush();
  return !ending_;
}

void RunParser::finish(bool whole) {
  if (sorter_) sorter_->settle_before(Tick{limits::tick + 1});
  if (ending_ && end_tick_ >= latest_) {
    reach(end_tick_);
    assembler_.touch(end_tick_);
  }
  const bool complete = whole && (ending_ || !promises_end_);
  if (latest_) assembler_.close_last_tick(complete, promises_end_);
  writer_->finish({complete, ending_ ? ending_->extra : ""});
  for (std::string& warning : assembler_.warnings()) warnings_.push_back(std::move(warning));
}

}  // namespace tickscope
