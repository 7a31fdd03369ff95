#include "sdk/cpp/src/capture_file.h"

#include <fmt/core.h>

#include "engine/format/json/record_json.h"
#include "engine/model/limits.h"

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

/// The bodies that a reader wants to have seen spawned.
std::vector<BodyId> bodies_needed_by(const Note& note) {
  if (const auto* shot = std::get_if<Shot>(&note)) return bodies_named_by(*shot);
  std::vector<BodyId> named;
  if (const auto* hit = std::get_if<ProjectileHit>(&note); hit != nullptr && hit->hit) named = {*hit->hit};
  if (const auto* fire = std::get_if<Fire>(&note)) {
    named = fire->hits.value_or(named);
    if (fire->hit) named.push_back(*fire->hit);
  }
  return named;
}

std::string kind_in_words(const Note& note) {
  if (std::holds_alternative<Shot>(note)) return "a shot";
  if (std::holds_alternative<Input>(note)) return "an input";
  if (std::holds_alternative<Message>(note)) return "a message";
  if (std::holds_alternative<Drawing>(note)) return "a drawing";
  if (std::holds_alternative<Fire>(note)) return "a fire";
  if (std::holds_alternative<InputStep>(note)) return "a step";
  return "a record";
}

/// Puts a game's own JSON on one line, and checks what writing takes for granted. Throws InputError.
void tidy(Note& note, int version) {
  const auto on_one_line = [](std::string& json) {
    if (!json.empty()) json = located("its JSON", [&] { return JsonDocument(json).root().dump(); });
  };
  if (auto* step = std::get_if<InputStep>(&note)) on_one_line(step->input);
  if (auto* input = std::get_if<Input>(&note)) {
    for (Action& action : input->actions) {
      if (version >= 2 || action.foreign.find('\n') != std::string::npos) on_one_line(action.foreign);
    }
  }
  if (const auto* drawing = std::get_if<Drawing>(&note)) {
    for (const DrawItem& item : drawing->items) {
      if (item.kind > DrawKind::text) throw InputError("an item is of no known kind");
      if (item.kind >= DrawKind::circle && item.points.size() != 1)
        throw InputError("a circle or a text needs one point");
    }
  }
}

/// The saved layout, made to agree with the next frame's on when each body was born and last jumped. To
/// restore a body, a game may have made it anew or moved it, and neither is an event.
LayoutRef as_restored(const Layout& saved, Tick back, const Frame& next) {
  auto layout = std::make_shared<Layout>(saved);
  for (LayoutBody& body : layout->bodies) {
    const LayoutBody* now = next.layout->find(body.id);
    if (now == nullptr || is_since(now->born, back, next.tick)) continue;
    body.born = now->born;
    if (!is_since(now->jumped, back, next.tick)) body.jumped = now->jumped;
  }
  return layout;
}

}  // namespace

CaptureFile::CaptureFile(std::unique_ptr<RecordingWriter> writer, const Header& header, IdTableRef ids,
                         Problems& problems, bool whole)
    : writer_(std::move(writer)),
      lines_(dynamic_cast<JsonlWriter*>(writer_.get())),
      ids_(std::move(ids)),
      problems_(&problems),
      version_(header.version),
      may_go_back_(lines_ != nullptr && header.peer && header.peer->role != Role::server),
      whole_(whole) {}

BodyRef CaptureFile::readable(const BodyRef& body) {
  const std::string problem = objection(*body);
  if (problem.empty()) return body;
  problems_->warn("body",
                  fmt::format("tick {}: part of {} is left out: {}", builder_.frame().tick,
                              body->name.empty() ? "body " + ids_->text(body->id) : body->name, problem));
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

bool CaptureFile::is_readable(Note& note) {
  try {
    tidy(note, version_);
    read_note(JsonDocument(note_json(note)).root(), {.version = version_});
    return true;
  } catch (const InputError& error) {
    const std::string problem = error.what();
    const std::string what = kind_in_words(note);
    problems_->warn(what + problem.substr(0, problem.find_first_of(":[")),
                    fmt::format("tick {}: {} is left out: {}", tick_of(note), what, problem));
    return false;
  }
}

void CaptureFile::write_restored(const TickRecords& records) {
  const Frame& frame = records.frame;
  if (!records.restored && !frame.hash && frame.extra.empty()) return;
  JsonWriter out;
  out.use_ids(ids_.get()).begin_object().field("type", "frame").field("tick", frame.tick);
  if (frame.hash) out.field("hash", hash_text(*frame.hash));
  if (records.restored) {
    out.key("bodies").begin_array();
    for (std::size_t i = 0; i < frame.states.size(); ++i)
      tickscope::write(out, BodyRow{frame.bodies()[i].id, frame.states[i]});
    out.end_array();
  }
  writer_->write(UnknownRecord{frame.tick, out.verbatim(frame.extra).end_object().text()});
}

void CaptureFile::go_back(TickRecords& records) {
  const Tick tick = records.frame.tick;
  if (!may_go_back_) throw InputError(rollback_needs_jsonl);
  while (past_.size() > 1 && past_.back().tick > tick) past_.pop_back();
  const Past& saved = past_.back();
  source_ = saved.source;
  builder_ =
      FrameBuilder({.layout = saved.written, .states = std::vector<BodyState>(source_->bodies.size())});
  went_back_to_ = tick;
  lines_->go_back(tick, saved.written);
  write_restored(records);
  for (Note& note : records.notes) {
    if (!is_readable(note)) continue;
    // This tick keeps its frame, so no body can be introduced in it.
    if (std::ranges::all_of(bodies_needed_by(note), [&](BodyId id) { return saved.written->find(id); })) {
      writer_->write(note);
    } else {
      problems_->warn("restored id",
                      fmt::format("tick {}: {} is left out: it names a body that this tick lacks", tick,
                                  kind_in_words(note)));
    }
  }
}

void CaptureFile::write(TickRecords& records) {
  const Frame& given = records.frame;
  // A flight recorder that is saved during a gap may have missed a rollback.
  if (latest_ && (records.goes_back ? given.tick > *latest_ : given.tick <= *latest_)) return;
  latest_ = given.tick;
  if (records.goes_back) {
    go_back(records);
    return;
  }
  builder_.begin(given.tick, given.time_ms);
  Frame& frame = builder_.frame();
  frame.own_time = given.own_time;
  frame.lost = given.lost;
  frame.hash = given.hash;
  frame.extra = given.extra;
  if (!given.lost) {
    if (const auto back = std::exchange(went_back_to_, {})) source_ = as_restored(*source_, *back, given);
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
  for (Note& note : records.notes) {
    if (!is_readable(note)) continue;
    notes.push_back(&note);
    const std::vector<BodyId> named = bodies_needed_by(note);
    if (named.empty()) continue;
    if (const BodyId id = std::ranges::max(named); whole_ && id > highest_) {
      problems_->warn("id", fmt::format("tick {}: {} names body {}, which has never existed", given.tick,
                                        kind_in_words(note), ids_->quoted(id)));
    }
    builder_.introduce(named);
  }
  writer_->write(frame);
  for (const Note* note : notes) writer_->write(*note);
  if (!may_go_back_) return;
  past_.push_back({given.tick, source_, frame.layout});
  while (past_.size() > 1 && past_[1].tick <= given.tick - limits::reorder_ticks) past_.pop_front();
}

}  // namespace tickscope::recording
