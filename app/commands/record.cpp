#include <fmt/core.h>

#include <atomic>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/load.h"
#include "engine/format/json/key_hints.h"
#include "engine/format/jsonl/reader.h"
#include "engine/model/limits.h"
#include "engine/platform/output_file.h"
#include "engine/platform/signals.h"
#include "engine/sim/dispatcher.h"
#include "engine/sim/match/match_recorder.h"
#include "engine/sim/replay_recorder.h"
#include "engine/store/large_replay.h"
#include "engine/store/match/open_match.h"
#include "engine/store/notes.h"
#include "engine/store/overwrite.h"

namespace tickscope::commands {
namespace {

std::optional<std::string> first_slip(const std::vector<InputLine>& lines) {
  for (const auto& [input, line] : lines) {
    for (std::size_t i = 0; i < input.actions.size(); ++i) {
      const Action& action = input.actions[i];
      const auto option = lenient_option_of(action.verb);
      if (!option || action.params.has(*option)) continue;
      for (const auto& [key, value] : action.params.values()) {
        if (nearest_key(key, {&*option, 1}).close)
          return unknown_key_text(fmt::format("line {}: actions[{}].{}", line, i, key), *option);
      }
    }
  }
  return std::nullopt;
}

/// The actions of an `--inputs` file, and where each came from.
class Script {
 public:
  Script() = default;
  Script(const std::string& path, Tick end) : path_(path) {
    const auto file = File::open(path);
    Warnings warnings;
    if (tickrec::looks_like_tickrec(*file)) {
      const Recording recording = LogFlags().open(file).main().recording;
      check_for_gaps(recording);
      inputs_ = Notes::of(recording).inputs;
    } else {
      lines_ = read_input_lines(file, warnings);
      for (const InputLine& line : lines_) inputs_.add(line.input);
      if (const auto slip = first_slip(lines_)) warnings.push_back(path + ": " + *slip);
    }
    const InputLog::Map& all = inputs_.by_tick();
    if (all.empty()) warnings.push_back(path + R"(: it has no records of "type": "input")");
    if (const auto late = all.lower_bound(end); late != all.end()) {
      warnings.push_back(
          fmt::format("{}: the inputs from tick {} on are past the end and are left out; "
                      "--ticks {} would take them all",
                      path, late->first, all.rbegin()->first + 1));
    }
    print_warnings(warnings);
  }

  std::span<const Action> at(Tick tick) const { return inputs_.at(tick); }

  /// A refusal counts through the tick's actions, which several lines may share.
  [[noreturn]] void refuse(Refusal refusal) const {
    for (const auto& [input, line] : lines_) {
      if (input.tick != refusal.tick) continue;
      if (refusal.index < input.actions.size())
        throw InputError(fmt::format("{}: line {}: {}", path_, line, refusal.text()));
      refusal.index -= input.actions.size();
    }
    throw InputError(path_ + ": " + refusal.text());
  }

 private:
  std::string path_;
  std::vector<InputLine> lines_;
  InputLog inputs_;
};

/// The flags that set options of a game with a network.
class LinkFlags {
 public:
  void declare(Options& options) {
    for (Number& number : numbers_) options.number(number.flag, number.value, 0, number.most, number.help);
    options.text("--fault", fault_,
                 "A fault to build into the game; docs/reference/faults.md and duel.md list them");
    options.text("--weapons", weapons_, "Those that the arena's players have, such as rifle,rocket");
  }

  /// The name of one that was given and that only a game with a server has a use for, or null.
  const char* first_for_a_server() const {
    for (const Number& number : numbers_) {
      if (number.value && number.needs_server) return number.flag;
    }
    return weapons_ ? "--weapons" : nullptr;
  }

  void apply(Scene& scene, const GameFactory& make_game) const {
    const auto set = [&](const char* flag, const char* key, Params::Value value) {
      located(flag, [&] {
        if (Simulation(scene, make_game).game().players().empty())
          throw InputError(fmt::format("the {} game has no network link; the arena does", scene.game.name));
        scene.game.options.set(key, std::move(value));
        make_game(scene);  // The game knows the real bounds.
      });
    };
    for (const Number& number : numbers_) {
      if (number.value) set(number.flag, number.key, *number.value);
    }
    if (weapons_) set("--weapons", "weapons", *weapons_);
    if (fault_) set("--fault", "fault", *fault_);
  }

 private:
  struct Number {
    const char* flag;
    const char* key;
    double most;
    const char* help;
    bool needs_server = false;
    std::optional<double> value{};
  };

  std::array<Number, 6> numbers_{{
      {"--rtt-ms", "rtt_ms", 1e6, "Every player's round trip"},
      {"--rtt-spread-ms", "rtt_spread_ms", 1e6, "How far the players' round trips differ", true},
      {"--jitter-ms", "jitter_ms", 1e6, "How far a packet's delay varies"},
      {"--loss", "loss", 1, "The share of packets that are lost, from 0 to 1"},
      {"--interp-ms", "interp_ms", 1e6, "How far in the past a client draws the others", true},
      {"--snapshot-hz", "snapshot_hz", 1e6, "How often the server sends snapshots", true},
  }};
  std::optional<std::string> fault_;
  std::optional<std::string> weapons_;
};

class Record final : public Command {
 public:
  About about() const override {
    return {"record", "Run a scene without a window and record it",
            "tickscope record arena -o match.tickrec --ticks 3600 --rtt-ms 150"};
  }

  void declare(Options& options) override {
    options.text("SCENE", scene_, "A scene file, a R.U.B.E. file, or a bundled name such as arena");
    options.text("-o,--output", output_,
                 "The recording to write: .tickrec or .jsonl; or a new folder, for a log from each peer");
    options.text("--encoding", encoding_, "Of the logs in a folder: tickrec (the default) or jsonl");
    options.integer("--ticks", ticks_, 0, limits::tick, "How many steps to take");
    options.integer("--seed", seed_, 0, INT64_MAX, "The seed of the game's random numbers");
    options.text("--inputs", inputs_, "A file whose input records are played");
    options.flag("--inputs-only", inputs_only_, "Store only the scene, the inputs and the hashes");
    options.flag("--no-contacts", no_contacts_, "Store frames without their contact points");
    link_.declare(options);
    policy_.declare(options);
    options.json(json_);
  }

  Exit run() override {
    const Encoding encoding = is_match() ? encoding_of_logs() : encoding_of_replay();
    Scene scene = load_scene(scene_, games());
    refuse_unused_flags(scene);
    if (seed_) scene.seed = *seed_;
    scene.policy = policy_.over(scene.policy).value_or(scene.policy);
    link_.apply(scene, games().factory());
    const Script script = inputs_ ? Script(*inputs_, Tick{ticks_}) : Script();
    Simulation simulation = located(scene_, [&] { return Simulation(scene, games().factory()); });
    if (is_match()) {
      write_match(scene, script, encoding);
    } else {
      write_replay(scene, simulation, script, encoding);
    }
    return Exit::fine;
  }

 private:
  void refuse_unused_flags(const Scene& scene) const {
    for (const char* flag : {link_.first_for_a_server(), policy_.first_given()}) {
      if (flag == nullptr || !is_rollback_game(*games().factory()(scene))) continue;
      throw InputError(
          fmt::format("{}: the {} game has two peers, and no server, clients or shots; its link takes "
                      "--rtt-ms, --jitter-ms and --loss",
                      flag, scene.game.name));
    }
  }

  bool is_match() const {
    const std::string extension = extension_of(output_);
    return !output_.empty() &&
           (extension.empty() || (extension != ".tickrec" && extension != ".jsonl" && is_folder(output_)));
  }

  Encoding encoding_of_replay() const {
    const Encoding encoding = encoding_for(output_);
    if (encoding_)
      throw InputError("--encoding: it is for a folder of logs; a file's name gives its encoding");
    return encoding;
  }

  Encoding encoding_of_logs() const {
    if (inputs_only_) {
      throw InputError(
          "--inputs-only: a peer's log cannot be simulated again, so it needs its frames; for a replay, "
          "write "
          "a .tickrec or .jsonl file");
    }
    if (encoding_.value_or("tickrec") == "tickrec") return Encoding::tickrec;
    if (encoding_ == "jsonl") return Encoding::jsonl;
    throw InputError(fmt::format(R"(--encoding: expected tickrec or jsonl, not "{}")", *encoding_));
  }

  void write_replay(const Scene& scene, Simulation& simulation, const Script& script, Encoding encoding) {
    refuse_if_being_written(output_);
    const GracefulStop on_signal([this] { interrupted_ = true; });
    OutputFile output(output_, OutputFile::Mode::grow_in_place);
    const Header header = replay_header(scene, !inputs_only_);
    const auto writer = make_writer(output.file(), encoding, header);
    InputsOnlyMeter meter(*writer, encoding, header);
    try {
      ReplayRecorder recorder(simulation, meter, !no_contacts_ && !inputs_only_);
      play(recorder, script);
      meter.finish({});
      output.commit();
    } catch (const FileError& error) {
      fail_at(simulation.tick(), error, output.keep().string());
    }
    if (output.file()->size() >= large_replay_bytes) inputs_only_bytes_ = meter.bytes();
    print_result(simulation.frame(), output.file()->size(), {});
  }

  void write_match(const Scene& scene, const Script& script, Encoding encoding) {
    if (!can_record_match(scene, games().factory())) {
      throw InputError(
          fmt::format("{}: this names a folder, for a log from each peer, and the {} game has no peers (the "
                      "arena does); a "
                      "recording's name must end in .tickrec or .jsonl",
                      output_, scene.game.name));
    }
    const GracefulStop on_signal([this] { interrupted_ = true; });
    MatchRecorder recorder(scene, games().factory(), output_, encoding, !no_contacts_);
    try {
      play(recorder, script);
      recorder.finish();
    } catch (const FileError& error) {
      recorder.keep();
      fail_at(recorder.simulation().tick(), error, output_);
    }
    print_result(recorder.simulation().frame(), recorder.bytes(), recorder.peers());
  }

  void play(auto& recorder, const Script& script) {
    ConsoleProgress progress("Recording " + output_);
    Tick tick{};
    for (; raw(tick) < ticks_ && !interrupted_; ++tick) {
      progress.report(static_cast<double>(raw(tick)), static_cast<double>(ticks_));
      const StepResult step = recorder.step(script.at(tick));
      if (!step.refusals.empty()) script.refuse(step.refusals.front());
      for (const Note& note : step.notes) shots_ += std::holds_alternative<Shot>(note) ? 1 : 0;
      if (step.halt) warnings_.push_back(fmt::format("{}: tick {}: {}", scene_, tick, *step.halt));
    }
    if (raw(tick) < ticks_)
      warnings_.push_back(fmt::format("interrupted; the recording ends at tick {}", tick));
  }

  [[noreturn]] static void fail_at(Tick tick, const FileError& error, const std::string& kept) {
    throw FileError(fmt::format("{}; the recording stopped at tick {}, and what was written is in {}",
                                error.what(), tick, kept));
  }

  void print_result(const Frame& last, std::uint64_t bytes, std::span<const RecordedPeer> peers) const {
    print_warnings(warnings_);
    const std::string hash = fmt::format("{:016x}", last.hash.value_or(0));
    if (!json_) {
      const std::string logs = peers.empty() ? "" : fmt::format("{} logs, ", peers.size());
      print_line(fmt::format("Wrote {}: {}{} ticks, {} shots, {} bytes, last hash {}", output_, logs,
                             last.tick, shots_, bytes, hash));
      if (inputs_only_bytes_) {
        print_line(fmt::format(
            "That is {}. With --inputs-only it would take {}, and be simulated again when it is opened.",
            size_text(bytes), size_text(*inputs_only_bytes_)));
      }
      return;
    }
    JsonWriter out;
    out.begin_object().field("file", output_).field("ticks", last.tick).field("shots", shots_);
    out.field("bytes", bytes).field("hash", hash);
    if (inputs_only_bytes_) out.field("inputs_only_bytes", *inputs_only_bytes_);
    if (!peers.empty()) write_peers(out.key("peers"), peers);
    print_json(out.end_object());
  }

  static void write_peers(JsonWriter& out, std::span<const RecordedPeer> peers) {
    out.begin_array();
    for (const RecordedPeer& peer : peers) {
      out.begin_object().field("name", peer.name).field("role", name_of(peer.role));
      out.field("file", peer.file.string()).field("first_tick", peer.clock.first_tick);
      out.field("offset_ms", peer.clock.offset_ms()).field("drift_ppm", peer.clock.drift_ppm).end_object();
    }
    out.end_array();
  }

  std::string scene_;
  std::string output_;
  std::optional<std::string> encoding_;
  std::int64_t ticks_ = 0;
  std::optional<std::int64_t> seed_;
  std::optional<std::uint64_t> inputs_only_bytes_;  ///< Only for a large replay.
  std::optional<std::string> inputs_;
  bool inputs_only_ = false;
  bool no_contacts_ = false;
  bool json_ = false;
  LinkFlags link_;
  PolicyFlags policy_;
  std::size_t shots_ = 0;
  Warnings warnings_;
  std::atomic<bool> interrupted_ = false;
};

}  // namespace

std::unique_ptr<Command> record() { return std::make_unique<Record>(); }

}  // namespace tickscope::commands
