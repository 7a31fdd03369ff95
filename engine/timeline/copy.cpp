#include "engine/timeline/copy.h"

#include <fmt/core.h>

#include <set>

#include "engine/lagcomp/rewind.h"
#include "engine/model/error.h"
#include "engine/timeline/restitcher.h"
#include "engine/timeline/stride.h"

namespace tickscope {
namespace {

/// The earliest tick that any side of any policy could look at for these shots.
Tick lead_in(const Recording& source, const std::vector<Note>& notes, Tick first) {
  const Policy& policy = source.header().policy;
  for (const Note& note : notes) {
    const Shot* shot = std::get_if<Shot>(&note);
    if (shot == nullptr) continue;
    const double now_ms = shot->now_ms.value_or(source.time_ms(shot->tick));
    const double asked_ms = std::min(full_rtt_ms(*shot, now_ms), shot->view_ms.value_or(now_ms)) +
                            std::min(0.0, policy.offset_ms);
    const double used_ms = shot->server ? shot->server->used_ms.value_or(now_ms) : now_ms;
    first = std::min(first, source.tick_at(std::min({asked_ms, used_ms, now_ms - policy.history_ms})) - 1);
  }
  return std::max(first, source.ticks().first);
}

/// Of the bodies that shots name, those that are not there at their shot's tick or at `first`.
std::set<BodyId> named_and_gone(const Recording& source, const std::vector<Note>& notes, const Frame& first) {
  std::set<BodyId> gone;
  for (const Note& note : notes) {
    const Shot* shot = std::get_if<Shot>(&note);
    if (shot == nullptr) continue;
    for (const BodyId id : bodies_named_by(*shot)) {
      if (first.def_of(id) == nullptr && source.frame(shot->tick).def_of(id) == nullptr) gone.insert(id);
    }
  }
  return gone;
}

BodyRef last_definition(const Recording& source, BodyId id, Tick before) {
  const std::int64_t most = before - source.ticks().first;
  for (std::int64_t distance = 0; distance < most;) {
    distance = std::min(most, farther(distance));
    const Frame frame = source.frame(before - distance);
    if (const LayoutBody* body = frame.layout->find(id)) return body->def;
  }
  return source.definition_at_start(id);
}

/// A clip's shots may name bodies that had gone before it starts. Each is spawned and despawned in its first
/// frame, as it last was.
void introduce_absent(const Recording& source, const std::vector<Note>& notes, FrameBuilder& builder) {
  const Tick start = builder.frame().tick;
  for (const BodyId id : named_and_gone(source, notes, builder.frame())) {
    if (const BodyRef def = last_definition(source, id, start)) {
      builder.spawn(*def);
      builder.despawn(id);
    }
  }
  for (const Note& note : notes) {
    if (const Shot* shot = std::get_if<Shot>(&note)) builder.introduce(bodies_named_by(*shot));
  }
}

Header header_for(const Recording& source, const CopyOptions& options) {
  Header header = source.header();
  if (options.inputs_only && (options.clip || !header.replayable())) {
    throw InputError(source.name() +
                     (options.clip ? ": a clip is a capture, so it cannot be inputs-only"
                                   : ": a capture cannot be simulated again, so it must keep its frames"));
  }
  if (options.inputs_only) header.has_frames = false;
  if (!options.clip) return header;
  const auto [first, last] = *options.clip;
  if (first > last || !source.ticks().contains(first) || !source.ticks().contains(last)) {
    throw InputError(fmt::format("{}: cannot cut ticks {} to {}; the recording runs from {} to {}",
                                 source.name(), first, last, source.ticks().first, source.ticks().last));
  }
  header.scene.reset();
  return header;
}

}  // namespace

void save_copy(const Recording& source, const std::filesystem::path& path, const CopyOptions& options,
               Progress& progress) {
  const Encoding encoding = encoding_for(path);
  const Header header = header_for(source, options);
  TickRange range = options.clip.value_or(source.ticks());
  std::vector<Note> notes;
  const auto keep = [&](Note note) {
    if (range.contains(tick_of(note))) notes.push_back(std::move(note));
  };
  source.read_notes([&](Note note) {
    if (!options.replace_marks || !std::holds_alternative<Mark>(note) || is_simulated(note))
      keep(std::move(note));
  });
  std::ranges::for_each(options.marks, keep);
  std::ranges::stable_sort(notes, {}, tick_of);
  if (options.clip) range.first = lead_in(source, notes, range.first);

  OutputFile output(path);
  const auto writer = make_writer(output.file(), encoding, header);
  Restitcher stitcher;
  auto note = notes.begin();
  bool continuous = range.first == source.ticks().first && !options.clip;
  for (Tick tick = range.first;;) {
    progress.report(static_cast<double>(tick - range.first), static_cast<double>(range.last - range.first));
    Frame read = source.frame(tick, header.has_frames ? Detail::everything : Detail::bodies);
    // A recording whose first chunk is missing starts with bodies that no change of its own made.
    if (tick == range.first && header.has_frames && read.changes.size() < read.bodies().size())
      continuous = false;
    const bool lost = read.lost;
    if (!header.has_frames)
      read = {.tick = tick,
              .time_ms = read.time_ms,
              .own_time = read.own_time,
              .lost = lost && !read.hash,
              .hash = read.hash,
              .extra = read.extra};
    Frame& frame = stitcher.take(std::move(read), (continuous && !lost) || !header.has_frames);
    if (options.clip && tick == range.first) introduce_absent(source, notes, stitcher.builder());
    // A clip's ends may fall between stamped frames, and would lose their place on the game's clock.
    if (options.clip && (tick == range.first || tick == range.last) && source.has_own_clock())
      frame.own_time = true;
    continuous = !lost;
    writer->write(frame);
    for (; note != notes.end() && tick_of(*note) <= tick; ++note) writer->write(*note);
    if (tick == range.last) break;
    tick = std::min({source.next_stored(tick).value_or(range.last), range.last,
                     note != notes.end() ? tick_of(*note) : range.last});
  }
  writer->finish(options.clip ? Ending{} : source.ending());
  output.commit();
}

}  // namespace tickscope
