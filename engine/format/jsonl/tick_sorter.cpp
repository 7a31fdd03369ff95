#include "engine/format/jsonl/tick_sorter.h"

#include <fmt/core.h>

#include "engine/format/json/record_json.h"
#include "engine/format/jsonl/tick_assembler.h"

namespace tickscope {

bool may_be_late(std::string_view type) {
  // The last three count in the order of the log, which sorting would change.
  constexpr std::array in_order{"frame", "input", "end", "step", "correct", "override"};
  return std::ranges::count(in_order, type) == 0 && !from_name<ChangeKind>(type);
}

TickSorter::Fate TickSorter::fate_of(std::string_view type) {
  switch (word_of(type)) {
    case word_of("send"):
    case word_of("receive"):
    case word_of("mark"):
    case word_of("rollback"):
    case word_of("confirm"): return Fate::stays;
    case word_of("input"):
    case word_of("shot"):
    case word_of("fire"):
    case word_of("hit"): return Fate::replaced;
    default: return Fate::undone;
  }
}

void TickSorter::see_frame(JsonValue record, Tick tick) {
  const auto mark = record.find("lost");
  const bool lost = mark && mark->is_bool() && mark->boolean() && record.find("bodies");
  if (lost && !in_gap_) gaps_.push_back({tick, Tick{limits::tick}});
  if (!lost && in_gap_) gaps_.back().last = std::max(gaps_.back().first, tick - 1);
  in_gap_ = lost;
}

void TickSorter::add(JsonValue record, Tick tick, std::size_t line) {
  const std::string_view type = record.get("type").text();
  Held held{line, pass_, fate_of(type), std::string(type)};
  const Tick reached = reached_.value_or(tick);
  if (held.fate == Fate::stays) {
    held.note = std::make_unique<Note>(read_note(record, context_));
    held.note_bytes = record.document_bytes();
  }
  if (auto* confirm = held.note ? std::get_if<Confirm>(&*held.note) : nullptr) {
    confirmed_ = std::max(confirmed_, tick);
    tick = confirm->tick = reached;
  }
  auto* rollback = held.note ? std::get_if<Rollback>(&*held.note) : nullptr;
  if (tick < settled_) {
    throw InputError(fmt::format("{} tick {} after tick {} is too far back; the limit is {} ticks or {} MB",
                                 rollback != nullptr ? "a rollback to" : "a record of", tick, reached,
                                 limits::reorder_ticks, limits::reorder_bytes >> 20));
  }
  if (rollback != nullptr) {
    rollback->from = reached;
    rollback->pass = held.pass = ++pass_;
    pass_start_ = tick;
  }
  held.before_its_pass = tick < pass_start_;
  reached_ = rollback != nullptr ? tick : std::max(reached, tick);

  if (const auto time = type == "frame" ? record.find("time_ms") : std::nullopt; time && !time->is_null())
    latest_frame_ms_ = time->number();
  held.frame_ms = latest_frame_ms_;
  if (type == "frame" && context_.version >= 2) see_frame(record, tick);
  if (const auto player = type == "input" ? record.find("player") : std::nullopt) held.like += player->dump();
  if (!held.note) held.text = record.dump();
  held_bytes_ += held.bytes();
  held_[tick].push_back(std::move(held));
}

/// Reading it also checks it, and numbers its ids.
PassRecord TickSorter::set_aside(Tick tick, Held& held, bool stands) const {
  const JsonDocument document(held.text);
  const JsonValue json = document.root();
  PassRecord record{tick, held.pass, std::move(held.text)};
  if (held.like == "frame") {
    Members members(json, context_);
    if (const auto rows = json.find("hash") ? members.take("bodies") : members.take_required("bodies"))
      read_as<std::vector<BodyRow>>(*rows, context_);
  } else if (!read_change(json, context_)) {
    const Note note = read_note(json, context_);
    if (stands) record.standing = note_json(note);
  }
  return record;
}

void TickSorter::settle(Tick tick, std::vector<Held>& records) {
  const std::uint32_t own_pass = frame_pass_;
  std::map<std::string_view, std::uint32_t> last_passes;
  std::map<std::uint32_t, double> frame_times_ms;
  for (Held& held : records) {
    if (held.before_its_pass) held.pass = std::min(held.pass, own_pass);
    if (held.fate == Fate::replaced) last_passes[held.like] = held.pass;
    if (held.like == "frame" && held.frame_ms) frame_times_ms.try_emplace(held.pass, *held.frame_ms);
  }
  for (Held& held : records) {
    held_bytes_ -= held.bytes();
    if (held.note) {
      if (std::holds_alternative<Rollback>(*held.note)) frame_pass_ = std::max(frame_pass_, held.pass);
      // A message with no time has its frame's, and this tick's frame is now another.
      if (auto* message = std::get_if<Message>(&*held.note);
          message != nullptr && !message->time_ms && held.pass != own_pass)
        message->time_ms = held.pass < own_pass && frame_times_ms.contains(held.pass)
                               ? frame_times_ms[held.pass]
                               : held.frame_ms;
      output_.note(std::move(*held.note), held.line);
      continue;
    }
    // An input that is not given again still counts. A shot that is not fired again never was.
    const bool stands =
        held.fate == Fate::replaced
            ? last_passes[held.like] == held.pass && (held.pass >= own_pass || held.like.starts_with("input"))
            : held.pass == own_pass;
    if (stands && held.pass == own_pass) {
      output_.record(held.text, held.line);
    } else {
      output_.note(on_line(held.line, [&] { return set_aside(tick, held, stands); }), held.line);
    }
  }
  std::erase_if(gaps_, [&](const TickRange& gap) { return gap.last < tick; });
  if (std::ranges::any_of(gaps_, [&](const TickRange& gap) { return gap.contains(tick); }))
    output_.record(fmt::format(R"({{"type":"frame","tick":{},"lost":true,"bodies":[]}})", tick),
                   records.back().line);
}

void TickSorter::settle_before(Tick tick) {
  while (!held_.empty() && held_.begin()->first < tick) {
    auto first = held_.extract(held_.begin());
    settle(first.key(), first.mapped());
    settled_ = first.key() + 1;
  }
}

void TickSorter::settle_old() {
  if (!reached_) return;
  settle_before(*reached_ - limits::reorder_ticks);
  while (held_bytes_ > limits::reorder_bytes && held_.begin()->first < *reached_)
    settle_before(held_.begin()->first + 1);
  if (held_bytes_ > 2 * limits::reorder_bytes) {
    throw InputError(fmt::format("tick {} has more than the limit of {} MB for a log that goes back",
                                 *reached_, limits::reorder_bytes >> 20));
  }
}

}  // namespace tickscope
