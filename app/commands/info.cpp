#include <fmt/core.h>

#include <set>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/load.h"
#include "engine/format/json/scene_json.h"
#include "engine/format/scene/scene_file.h"
#include "engine/report/peers.h"

namespace tickscope::commands {
namespace {

struct Facts {
  std::string kind;
  std::string encoding;
  Header header;
  TickRange ticks;
  double duration_ms = 0;
  std::size_t bodies = 0;
  std::size_t joints = 0;
  std::optional<std::size_t> shots = 0;  ///< Empty if it takes a simulation that this build cannot run.
  std::size_t actions = 0;
  std::size_t marks = 0;
  bool complete = true;
  std::vector<TickRange> gaps;
  Match match;       ///< A scene has no peers.
  std::string peer;  ///< Whose log the rest is of.
};

Facts facts_of(const Scene& scene) {
  return {.kind = "scene",
          .encoding = "json",
          .header = {.tick_hz = scene.tick_hz, .policy = scene.policy, .scene = scene, .has_frames = false},
          .bodies = scene.bodies.size(),
          .joints = scene.joints.size()};
}

void count_bodies_and_joints(const Recording& recording, Facts& facts) {
  ConsoleProgress progress("Reading " + recording.name());
  std::set<BodyId> bodies;
  std::set<JointId> joints;
  const auto [first, last] = recording.ticks();
  bool follows_on = false;
  for (std::optional<Tick> tick = first; tick; tick = recording.next_stored(*tick)) {
    progress.report(static_cast<double>(*tick - first), static_cast<double>(last - first));
    const Frame frame = recording.foreground(*tick, Detail::changes);
    for (const Change& change : frame.changes) {
      if (change.kind == ChangeKind::spawn) bodies.insert(BodyId{change.id});
      if (change.kind == ChangeKind::joint) joints.insert(JointId{change.id});
    }
    if (!follows_on) {
      for_each_body(frame, [&](const LayoutBody& body, const BodyState&) { bodies.insert(body.id); });
      for (const JointRef& joint : frame.layout->joints) joints.insert(joint->id);
    }
    follows_on = !frame.lost;
  }
  facts.bodies = bodies.size();
  facts.joints = joints.size();
}

Facts facts_of(const Match& match, const MatchPeer& peer, const char* encoding, const Catalog& games) {
  const Recording& stored = peer.recording;
  const Header& header = stored.header();
  Facts facts = header.scene ? facts_of(*header.scene) : Facts{};
  facts.kind = header.replayable() ? "replay" : "capture";
  facts.encoding = encoding;
  facts.match = match;
  facts.peer = peer.name;
  facts.header = header;
  facts.complete = stored.ending().complete;
  Recording recording = stored;
  try {
    recording = load_frames(stored, games);
  } catch (const InputError& error) {
    print_warnings({std::string(error.what()) + "; so its shots and later bodies are not counted"});
    facts.shots.reset();
  }
  facts.ticks = recording.ticks();
  facts.duration_ms = recording.time_ms(facts.ticks.last) - recording.time_ms(facts.ticks.first);
  if (recording.header().has_frames) count_bodies_and_joints(recording, facts);
  facts.gaps = check_for_gaps(header.has_frames ? recording : stored);
  MarkEdits beside = load_marks_beside(match, peer);
  facts.marks = beside.added.size();
  recording.read_notes([&](const Note& note) {
    if (const auto* input = std::get_if<Input>(&note)) facts.actions += input->actions.size();
    if (std::holds_alternative<Shot>(note) && facts.shots) ++*facts.shots;
    if (const auto* mark = std::get_if<Mark>(&note); mark != nullptr && !erase_one(beside.removed, *mark))
      ++facts.marks;
  });
  return facts;
}

void print_as_json(const Facts& facts) {
  const Header& header = facts.header;
  JsonWriter out;
  out.begin_object().field("kind", facts.kind).field("encoding", facts.encoding);
  out.field("first_tick", facts.ticks.first)
      .field("ticks", facts.ticks.last)
      .field("tick_hz", header.tick_hz);
  out.field("duration_ms", facts.duration_ms).field("bodies", facts.bodies).field("joints", facts.joints);
  out.field("shots", facts.shots).field("actions", facts.actions).field("marks", facts.marks);
  out.field("replayable", header.replayable()).field("frames", header.has_frames);
  out.field("complete", facts.complete).key("gaps").begin_array();
  for (const TickRange& gap : facts.gaps) out.begin_array().value(gap.first).value(gap.last).end_array();
  out.end_array().key("game");
  if (header.scene) {
    const GameSetup& game = header.scene->game;
    write(out.begin_object().field("name", game.name).field("version", game.version).key("options"),
          game.options);
    out.field("seed", header.scene->seed).end_object();
  } else {
    out.null();
  }
  const Policy& policy = header.policy;
  out.key("policy").begin_object().field("time", policy.time).field("max_rewind_ms", policy.max_rewind_ms);
  out.field("history_ms", policy.history_ms).field("tolerance_ms", policy.tolerance_ms);
  out.field("offset_ms", policy.offset_ms);
  if (!policy.parts.empty()) write(out.key("parts"), policy.parts);
  out.end_object();
  out.field("units_per_meter", header.units_per_meter).field("y_down", header.y_down).key("recorded_with");
  header.recorded_with.empty() ? out.null() : out.value(header.recorded_with);
  write_peers(out.key("peers"), facts.match);
  write(out.key("missing_peers"), facts.match.missing);
  print_json(out.end_object());
}

void print_as_table(const Facts& facts) {
  const Header& header = facts.header;
  const bool scene = facts.kind == "scene";
  std::vector<std::vector<std::string>> rows{
      {"Kind", fmt::format("{} ({}{})", facts.kind, facts.encoding,
                           scene || header.has_frames ? "" : ", inputs only")}};
  const auto add = [&](const char* name, std::string value) { rows.push_back({name, std::move(value)}); };
  if (header.scene) {
    const GameSetup& game = header.scene->game;
    JsonWriter options;
    write(options, game.options);
    add("Game", fmt::format("{} version {}, seed {} {}", game.name, game.version, header.scene->seed,
                            game.options.values().empty() ? "" : options.text()));
  }
  add("Rate", fmt::format("{} Hz", header.tick_hz));
  add("Bodies", std::to_string(facts.bodies));
  add("Joints", std::to_string(facts.joints));
  if (!scene) {
    add("Ticks",
        fmt::format("{} to {} ({:.3f} s)", facts.ticks.first, facts.ticks.last, facts.duration_ms / 1000));
    add("Shots", facts.shots ? std::to_string(*facts.shots) : "unknown");
    add("Actions", std::to_string(facts.actions));
    add("Marks", std::to_string(facts.marks));
    add("Complete", facts.complete ? "yes" : "no");
  }
  if (!facts.gaps.empty()) add("Lost", describe_gaps(facts.gaps));
  if (header.units_per_meter != 1 || header.y_down)
    add("Units", fmt::format("{} a metre, y {}", header.units_per_meter, header.y_down ? "down" : "up"));
  if (!header.recorded_with.empty()) add("Recorded with", header.recorded_with);
  const bool of_match = !scene && !facts.match.lone;
  if (of_match) rows.insert(rows.begin(), {{"Match", facts.match.summary()}, {"Log", facts.peer}});
  print_table(rows);
  if (!of_match) return;
  print_line("");
  print_table(peer_rows(facts.match));
  for (const std::string& remark : peer_remarks(facts.match)) print_line(remark);
}

class Info final : public Command {
 public:
  About about() const override {
    return {"info", "Describe a recording, a match or a scene", "tickscope info match.tickrec"};
  }

  void declare(Options& options) override {
    options.text("FILE", file_, "A recording, a match, a scene, or the name of a bundled scene");
    logs_.declare(options);
    options.json(json_);
  }

  Exit run() override {
    const Facts facts = find_facts();
    json_ ? print_as_json(facts) : print_as_table(facts);
    return Exit::fine;
  }

 private:
  Facts find_facts() const {
    const auto facts_of_match = [&](const Match& match, const char* encoding) {
      return facts_of(match, match.peer(logs_.peer()), encoding, games());
    };
    if (is_match_folder(file_, games())) return facts_of_match(logs_.open(file_), "folder");
    const auto file = open_unless_bundled(file_, games());
    const FileKind kind = file ? kind_of(file) : FileKind::scene;
    return kind == FileKind::scene ? facts_of(load_scene(file, file_, games()))
                                   : facts_of_match(logs_.open(file), name_of(kind));
  }

  std::string file_;
  LogFlags logs_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> info() { return std::make_unique<Info>(); }

}  // namespace tickscope::commands
