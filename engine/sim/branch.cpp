#include "engine/sim/branch.h"

#include "engine/format/json/record_json.h"
#include "engine/model/simulated_notes.h"
#include "engine/sim/checker.h"
#include "engine/sim/replay_recorder.h"
#include "tickscope/game/state_hash.h"

namespace tickscope {
namespace {

// A trail is a sum, so that it does not depend on the order in which a file gives a tick's records.
std::uint64_t trace_of(const Frame& frame) {
  const auto tick = static_cast<std::uint64_t>(raw(frame.tick));
  std::uint64_t trace = state_hash(frame, hash_value(frame.hash.value_or(0), tick));
  for (const Change& change : frame.changes) trace += hash_bytes(change_json(change), tick);
  return trace;
}

std::uint64_t trace_of(const Note& note) { return is_shot_or_hit(note) ? hash_bytes(note_json(note), 0) : 0; }

/// Gives a digest of all the inputs before a tick.
class InputDigests {
 public:
  InputDigests(const InputLog& inputs, Tick until) {
    std::uint64_t digest = 0;
    for (const auto& [tick, actions] : inputs.by_tick()) {
      if (tick >= until) break;
      JsonWriter out;
      for (const Action& action : actions) write(out, action);
      digest = hash_bytes(out.text(), hash_value(tick, digest));
      after_.emplace_back(tick, digest);
    }
  }

  std::uint64_t before(Tick tick) const {
    const auto next = std::ranges::lower_bound(after_, tick, {}, &Entry::first);
    return next == after_.begin() ? 0 : (next - 1)->second;
  }

 private:
  using Entry = std::pair<Tick, std::uint64_t>;
  std::vector<Entry> after_;
};

/// Whether the source's frames and shots before `end` are all there, and are those that left this trail.
bool agrees(const Recording& source, Tick end, std::uint64_t trail, Progress& progress) {
  std::uint64_t found = 0;
  for (Tick tick{}; tick < end; ++tick) {
    progress.report(static_cast<double>(raw(tick)), static_cast<double>(raw(end)));
    const Frame frame = source.frame(tick, Detail::changes);
    if (frame.lost || frame.tick != tick) return false;
    found += trace_of(frame);
  }
  tickrec::NoteReader notes = source.notes_from(Tick{});
  while (const auto note = notes.take_until(end - 1)) found += trace_of(*note);
  return found == trail;
}

}  // namespace

struct TimeMachine::Impl {
  struct Saved {
    Simulation::Snapshot snapshot;
    std::uint64_t trail = 0;
  };
  /// A tick, and the digest of the inputs before it. Branches share the snapshots before their fork.
  using Key = std::pair<Tick, std::uint64_t>;

  Scene scene;
  GameFactory make_game;
  std::size_t budget_bytes = 0;
  std::unique_ptr<Simulation> simulation;
  std::uint64_t trail = 0;
  std::map<Key, Saved> saved;
  std::size_t bytes = 0;
  std::int64_t spacing = 32;

  void rewind(const InputDigests& digests, Tick tick) {
    for (auto at = saved.lower_bound({tick + 1, 0}); at != saved.begin();) {
      --at;
      if (at->first.second != digests.before(at->first.first)) continue;
      simulation->restore(at->second.snapshot);
      trail = at->second.trail;
      return;
    }
    // Tick 0 suits any inputs, so here there is no snapshot that a new simulation would orphan.
    simulation.reset();
    simulation = std::make_unique<Simulation>(scene, make_game);
    trail = 0;
    if (Simulation::has_snapshots()) save(0);
  }

  void save(std::uint64_t digest) {
    const auto [at, added] = saved.try_emplace({simulation->tick(), digest});
    if (!added) return;
    at->second = {simulation->snapshot(), trail};
    bytes += at->second.snapshot.bytes();
    while (bytes > budget_bytes) thin();
  }

  /// Drops every other snapshot. The one of tick 0 goes last.
  void thin() {
    const bool only_start = saved.size() == 1;
    if (!only_start) spacing *= 2;
    std::erase_if(saved, [&](const auto& entry) {
      const bool dropped = only_start || raw(entry.first.first) % spacing != 0;
      if (dropped) bytes -= entry.second.snapshot.bytes();
      return dropped;
    });
  }
};

TimeMachine::TimeMachine(Scene scene, GameFactory make_game, std::size_t budget_bytes)
    : impl_(std::make_unique<Impl>(Impl{std::move(scene), std::move(make_game), budget_bytes})) {}

TimeMachine::~TimeMachine() = default;

Simulation& TimeMachine::seek(const InputLog& inputs, Tick tick, Progress& progress) {
  const InputDigests digests(inputs, tick);
  impl_->rewind(digests, tick);
  Simulation& simulation = *impl_->simulation;
  const Tick from = simulation.tick();
  while (simulation.tick() < tick) {
    progress.report(static_cast<double>(simulation.tick() - from), static_cast<double>(tick - from));
    impl_->trail += trace_of(simulation.frame());
    for (const Note& note : simulation.step(inputs.at(simulation.tick())).notes)
      impl_->trail += trace_of(note);
    if (!impl_->saved.empty() && raw(simulation.tick()) % impl_->spacing == 0)
      impl_->save(digests.before(simulation.tick()));
  }
  return simulation;
}

std::uint64_t TimeMachine::trail() const { return impl_->trail; }
const Scene& TimeMachine::scene() const { return impl_->scene; }
std::size_t TimeMachine::snapshot_count() const { return impl_->saved.size(); }
std::size_t TimeMachine::snapshot_bytes() const { return impl_->bytes; }

Simulation& begin_branch(const Recording& source, const InputLog& inputs, Tick fork, TimeMachine& machine,
                         RecordingWriter& writer, Progress& progress) {
  scene_of(source, "branched");
  Tick copied = source.header().has_frames ? std::min(fork, source.ticks().last) : Tick{};
  Simulation* simulation = &machine.seek(inputs, copied, progress);
  if (!agrees(source, copied, machine.trail(), progress)) {
    copied = Tick{};
    simulation = &machine.seek(inputs, copied, progress);
  }

  tickrec::NoteReader notes = source.notes_from(Tick{});
  for (Tick tick{}; tick < fork; ++tick) {
    progress.report(static_cast<double>(raw(tick)), static_cast<double>(raw(fork)));
    if (tick < copied) {
      writer.write(source.frame(tick, Detail::everything));
    } else {
      writer.write(simulation->frame_with_contacts());
      for (const Note& made : simulation->step(inputs.at(tick)).notes) writer.write(made);
    }
    while (const auto note = notes.take_until(tick)) {
      if (tick < copied || !(is_simulation_output(*note) || std::holds_alternative<Input>(*note)))
        writer.write(*note);
    }
  }
  return *simulation;
}

std::vector<Refusal> simulate_branch(const Recording& source, const InputLog& inputs, Tick last,
                                     TimeMachine& machine, const std::shared_ptr<File>& out,
                                     Progress& progress) {
  Header header = replay_header(scene_of(source, "branched"));
  header.extra = source.header().extra;
  const Tick fork =
      std::min({inputs.first_difference(Notes::of(source).inputs).value_or(last), last, source.ticks().last});
  const auto writer = make_writer(out, Encoding::tickrec, header);
  ReplayRecorder recorder(begin_branch(source, inputs, fork, machine, *writer, progress), *writer);
  std::vector<Refusal> refusals;
  for (Tick tick = fork; tick < last; ++tick) {
    progress.report(static_cast<double>(tick - fork), static_cast<double>(last - fork));
    for (Refusal& why : recorder.step(inputs.at(tick)).refusals) refusals.push_back(std::move(why));
  }
  writer->finish({});
  return refusals;
}

void write_inputs(const Scene& scene, const InputLog& inputs, std::span<const Mark> marks, Tick last,
                  const std::shared_ptr<File>& out) {
  std::map<Tick, std::vector<Note>> notes{{Tick{}, {}}, {last, {}}};
  for (const auto& [tick, actions] : inputs.by_tick()) notes[tick].emplace_back(Input{tick, actions});
  for (const Mark& mark : marks) notes[mark.tick].emplace_back(mark);
  const auto writer = make_writer(out, Encoding::tickrec, replay_header(scene, false));
  for (const auto& [tick, of_tick] : notes) {
    writer->write(Frame{.tick = tick});
    for (const Note& note : of_tick) writer->write(note);
  }
  writer->finish({});
}

}  // namespace tickscope
