#include "engine/sim/match/peer_log.h"

namespace tickscope {

PeerLog::PeerLog(std::shared_ptr<File> file, Encoding encoding, const Header& header, const PeerClock& clock)
    : writer_(make_writer(std::move(file), encoding, header)),
      clock_(clock),
      is_client_(header.peer->role == Role::client) {}

void PeerLog::write(Frame frame, std::vector<Fields> fields) {
  frame.hash.reset();  // The simulation's covers every process, so none of them could know it.
  if (is_client_) {
    frame.tick = clock_.own(frame.tick);
    frame.time_ms = clock_.own_ms(frame.time_ms);
    frame.own_time = true;
    frame = stitcher_.take(std::move(frame), false);
  }
  writer_->write(frame);
  for (const Change& change : frame.changes) {
    if (change.kind == ChangeKind::despawn) fields_.erase(BodyId{change.id});
  }
  for (Fields& each : fields) write_changed(frame, std::move(each));
}

void PeerLog::write_changed(const Frame& frame, Fields fields) {
  if (fields.id && frame.def_of(*fields.id) == nullptr) return;
  std::map<std::string, FieldValue>& logged = fields_[fields.id];
  std::erase_if(fields.set, [&](const auto& field) {
    const auto known = logged.find(field.first);
    return known != logged.end() && known->second == field.second;
  });
  if (fields.set.empty()) return;
  for (const auto& [name, value] : fields.set) logged[name] = value;
  fields.tick = frame.tick;
  writer_->write(Note(std::move(fields)));
}

void PeerLog::write(Note note) {
  std::visit([&](auto& record) { record.tick = clock_.own(record.tick); }, note);
  const auto restamp = [&](auto* record) {
    if (record != nullptr && record->time_ms) record->time_ms = clock_.own_ms(*record->time_ms);
  };
  restamp(std::get_if<Message>(&note));
  restamp(std::get_if<Fire>(&note));
  writer_->write(note);
}

}  // namespace tickscope
