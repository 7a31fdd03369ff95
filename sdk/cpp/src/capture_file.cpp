#include "sdk/cpp/src/capture_file.h"

#include <fmt/core.h>

#include "engine/format/json/record_json.h"

namespace tickscope::recording {
namespace {

/// What the reader says against this record, or nothing. Asking it means that the two can never disagree.
template <class Read>
std::string objection(const std::string& json, Read&& read) {
  try {
    read(JsonDocument(json).root());
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string objection(const Change& change) {
  return objection(change_json(change), [](JsonValue json) { read_change(json); });
}

std::string objection(const BodyDef& body) {
  return objection({ChangeKind::spawn, {}, raw(body.id), std::make_shared<const BodyDef>(body)});
}

}  // namespace

BodyRef CaptureFile::readable(const BodyRef& body) {
  const std::string problem = objection(*body);
  if (problem.empty()) return body;
  problems_->warn("body", fmt::format("tick {}: part of {} is left out: {}", builder_.frame().tick,
                                      body->label(), problem));
  BodyDef mended = *body;
  std::erase_if(mended.shapes,
                [](const Shape& shape) { return !objection(BodyDef{.shapes = {shape}}).empty(); });
  if (!objection(mended).empty())
    mended = {.id = body->id, .name = body->name, .kind = body->kind, .shapes = mended.shapes};
  return std::make_shared<const BodyDef>(std::move(mended));
}

void CaptureFile::apply(Change change) {
  const Frame& frame = builder_.frame();
  change.tick = frame.tick;
  if (change.kind == ChangeKind::unjoint && frame.layout->find(JointId{change.id}) == nullptr) return;
  if (change.kind == ChangeKind::spawn) highest_ = std::max(highest_, BodyId{change.id});
  if (change.body) change.body = readable(change.body);
  if (change.joint) {
    const auto [a, b] = change.joint->bodies;
    change.joint = std::make_shared<const JointDef>(
        resolve_joint(*change.joint, builder_.state(a).pose, builder_.state(b).pose));
    if (const std::string problem = objection(change); !problem.empty()) {
      problems_->warn("joint",
                      fmt::format("tick {}: joint {} is left out: {}", frame.tick, change.id, problem));
      return;
    }
  }
  builder_.apply(change);
}

bool CaptureFile::is_readable(const Note& note) {
  const std::string problem = objection(note_json(note), [](JsonValue json) { read_note(json); });
  if (problem.empty()) return true;
  const char* what = std::holds_alternative<Shot>(note) ? "a shot" : "an input";
  problems_->warn(what + problem.substr(0, problem.find_first_of(":[")),
                  fmt::format("tick {}: {} is left out: {}", tick_of(note), what, problem));
  return false;
}

void CaptureFile::write(const TickRecords& records) {
  const Frame& given = records.frame;
  builder_.begin(given.tick, given.time_ms);
  Frame& frame = builder_.frame();
  frame.own_time = given.own_time;
  frame.lost = given.lost;
  if (!given.lost) {
    std::vector<Change> changes =
        changes_between(*std::exchange(source_, given.layout), *given.layout, given.tick);
    // Joints come last, and need the poses.
    const auto joints = std::ranges::find(changes, ChangeKind::joint, &Change::kind);
    std::for_each(changes.begin(), joints, [&](const Change& change) { apply(change); });
    frame.states = given.states;
    std::for_each(joints, changes.end(), [&](const Change& change) { apply(change); });
    frame.contacts = given.contacts;
    sort_by_pair(frame.contacts);
  }
  std::vector<const Note*> notes;
  for (const Note& note : records.notes) {
    if (!is_readable(note)) continue;
    notes.push_back(&note);
    const Shot* shot = std::get_if<Shot>(&note);
    if (shot == nullptr) continue;
    const std::vector<BodyId> named = bodies_named_by(*shot);
    if (const BodyId id = std::ranges::max(named); whole_ && id > highest_)
      problems_->warn("id",
                      fmt::format("tick {}: a shot names body {}, which has never existed", given.tick, id));
    builder_.introduce(named);
  }
  writer_->write(frame);
  for (const Note* note : notes) writer_->write(*note);
}

}  // namespace tickscope::recording
