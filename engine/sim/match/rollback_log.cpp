#include "engine/sim/match/rollback_log.h"

#include "engine/format/json/record_json.h"
#include "engine/format/jsonl/run_parser.h"

namespace tickscope {
namespace {

std::string tick_record(const char* type, Tick tick) {
  return JsonWriter().begin_object().field("type", type).field("tick", tick).end_object().text();
}

}  // namespace

RollbackLog::RollbackLog(std::shared_ptr<File> file, Encoding encoding, const Header& header,
                         const PeerClock& clock, bool contacts)
    : name_(header.peer->name), clock_(clock), contacts_(contacts) {
  const WriterFactory make = [&](const Header& read, IdTableRef ids) {
    return make_writer(std::move(file), encoding, read, std::move(ids));
  };
  parser_ = std::make_unique<RunParser>(JsonDocument(header_json(header, false)).root(), make, true,
                                        [] { return false; });
}

RollbackLog::~RollbackLog() = default;

void RollbackLog::write_line(const std::string& line) { parser_->take(JsonDocument(line).root(), ++lines_); }

void RollbackLog::write_poses(const Frame& frame) {
  const double time_ms = unconfirmed_times_ms_.try_emplace(frame.tick, frame.time_ms).first->second;
  JsonWriter out;
  out.begin_object().field("type", "frame").field("tick", frame.tick);
  out.field("time_ms", clock_.own_ms(time_ms));
  if (frame.hash) out.field("hash", hash_text(*frame.hash));
  out.key("bodies").begin_array();
  for (std::size_t slot = 0; slot < frame.states.size(); ++slot) {
    const LayoutBody& body = frame.bodies()[slot];
    const BodyState* before = previous_.state_of(body.id);
    if (!body.def->is_static() || before == nullptr || *before != frame.states[slot])
      write(out, BodyRow{body.id, frame.states[slot]});
  }
  out.end_array();
  if (contacts_ && !frame.contacts.empty()) write(out.key("contacts"), frame.contacts);
  write_line(out.end_object().text());
  previous_ = frame;
}

void RollbackLog::write_frame(const Frame& frame, std::vector<Fields> fields) {
  for (Change& change : changes_between(*previous_.layout, *frame.layout, frame.tick)) {
    change.tick = frame.tick;
    write_line(change_json(change));
  }
  write_poses(frame);
  for (Fields changed : fields) {
    if (const auto before = std::ranges::find(previous_fields_, changed.id, &Fields::id);
        before != previous_fields_.end())
      std::erase_if(changed.set,
                    [&](const auto& field) { return std::ranges::count(before->set, field) > 0; });
    changed.tick = frame.tick;
    if (!changed.set.empty()) write_line(note_json(std::move(changed)));
  }
  previous_fields_ = std::move(fields);
}

void RollbackLog::write_rollback(const Frame& restored, const std::vector<Fields>& fields) {
  write_line(tick_record("rollback", restored.tick));
  write_poses(restored);
  for (Fields held : fields) {
    held.tick = restored.tick;
    write_line(note_json(std::move(held)));
  }
  previous_fields_.clear();
}

void RollbackLog::write_input(Input input, const std::string& player, bool predicted) {
  input.extra = R"("player":)" + JsonWriter().value(player).text();
  if (predicted) input.extra += R"(,"predicted":true)";
  write_line(note_json(std::move(input)));
}

void RollbackLog::write_confirm(Tick before) {
  if (confirmed_ == before) return;
  confirmed_ = before;
  write_line(tick_record("confirm", before));
  unconfirmed_times_ms_.erase(unconfirmed_times_ms_.begin(), unconfirmed_times_ms_.lower_bound(before));
}

void RollbackLog::write_message(Message message) {
  if (message.time_ms) message.time_ms = clock_.own_ms(*message.time_ms);
  write_line(note_json(std::move(message)));
}

void RollbackLog::flush() { parser_->pause(); }

void RollbackLog::finish() { parser_->finish(true); }

}  // namespace tickscope
