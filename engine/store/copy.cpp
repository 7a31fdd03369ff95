#include "engine/store/copy.h"

#include <fmt/core.h>

#include <set>

#include "engine/format/json/extra.h"
#include "engine/platform/output_file.h"
#include "engine/store/clip_start.h"
#include "engine/store/overwrite.h"
#include "engine/store/restitcher.h"
#include "engine/store/stride.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace {

/// What the shots of a clip need from before it.
struct LeadIn {
  Tick first;
  std::set<BodyId> named;
  std::set<BodyId> gone;  ///< Those of them that are not there at their shot's tick.
};

/// Those that a log must have spawned.
std::vector<BodyId> bodies_named_in(const Note& note) {
  if (const auto* shot = std::get_if<Shot>(&note)) return bodies_named_by(*shot);
  const auto* fire = std::get_if<Fire>(&note);
  const auto* hit = std::get_if<ProjectileHit>(&note);
  std::vector<BodyId> named = fire != nullptr && fire->hits ? *fire->hits : std::vector<BodyId>();
  if (fire != nullptr && fire->hit) named.push_back(*fire->hit);
  if (hit != nullptr && hit->hit) named.push_back(*hit->hit);
  return named;
}

LeadIn lead_in(const Recording& source, const CopyOptions& options, Progress& progress) {
  const TickRange clip = *options.clip;
  LeadIn lead{clip.first};
  tickrec::NoteReader notes = source.notes_from(clip.first);
  while (const auto note = notes.take_until(clip.last)) {
    progress.report(0, 1);
    const Shot* shot = std::get_if<Shot>(&*note);
    if (shot != nullptr && !options.keeps_attack)
      lead.first = std::min(lead.first, lead_in_of(source, *shot));
    const std::vector<BodyId> named = bodies_named_in(*note);
    if (named.empty()) continue;
    const Frame frame = source.foreground(tick_of(*note));
    for (const BodyId id : named) {
      lead.named.insert(id);
      if (frame.def_of(id) == nullptr) lead.gone.insert(id);
    }
  }
  lead.first = std::max(lead.first, source.ticks().first);
  return lead;
}

BodyRef last_definition(const Recording& source, BodyId id, Tick before) {
  const std::int64_t most = before - source.ticks().first;
  for (std::int64_t distance = 0; distance < most;) {
    distance = std::min(most, farther(distance));
    const Frame frame = source.foreground(before - distance);
    if (const LayoutBody* body = frame.layout->find(id)) return body->def;
  }
  return source.definition_at_start(id);
}

/// A clip's shots may name bodies that had gone before it starts. Each is spawned and despawned in its first
/// frame, as it last was.
void introduce_absent(const Recording& source, const LeadIn& lead, FrameBuilder& builder) {
  for (const BodyId id : lead.gone) {
    if (builder.frame().def_of(id) != nullptr) continue;
    if (const BodyRef def = last_definition(source, id, lead.first)) {
      builder.spawn(*def);
      builder.despawn(id);
    }
  }
  builder.introduce(std::vector(lead.named.begin(), lead.named.end()));
}

/// The source's notes from a copy's first tick on, with the marks edited.
class NoteCopier {
 public:
  NoteCopier(const Recording& source, TickRange range, const CopyOptions& options, Progress& progress)
      : source_(&source),
        options_(&options),
        notes_(source.notes_from(range.first, tickrec::NoteSet::stored)),
        edits_(options.marks.within(options.clip.value_or(range))),
        start_(options.clip ? ClipStart::of(source, range.first, progress) : ClipStart{}),
        last_(range.last) {}

  /// Of the next note, or else the range's last.
  Tick next_tick() {
    return std::min({notes_.next_tick().value_or(last_), last_,
                     added_ < edits_.added.size() ? edits_.added[added_].tick : last_});
  }

  void copy(Tick tick, RecordingWriter& writer) {
    for (const Note& note : std::exchange(start_.holding, {})) writer.write(note);
    while (auto note = notes_.take_until(tick)) {
      if (tick_of(*note) < tick) {
        throw InputError(fmt::format("{}: a record of tick {} comes after tick {}; ticks must never go back",
                                     source_->name(), tick_of(*note), tick));
      }
      if (options_->clip) note = start_.renumbered(std::move(*note), source_->header().version);
      if (!note || (options_->clip && !belongs_in_clip(*note))) continue;
      const Mark* mark = std::get_if<Mark>(&*note);
      if (mark == nullptr || !erase_one(edits_.removed, *mark)) writer.write(*note);
    }
    for (; added_ < edits_.added.size() && edits_.added[added_].tick == tick; ++added_)
      writer.write(edits_.added[added_]);
  }

 private:
  /// The lead-in has only what its frames need to be whole.
  bool belongs_in_clip(const Note& note) const {
    const auto is_any = [&]<class... Types>(std::type_identity<Types>...) {
      return (std::holds_alternative<Types>(note) || ...);
    };
    using std::type_identity;
    const bool attack = is_any(type_identity<Shot>(), type_identity<Fire>(), type_identity<ProjectileHit>());
    if (attack && options_->keeps_attack) return options_->keeps_attack(note);
    return tick_of(note) >= options_->clip->first ||
           !(attack || is_any(type_identity<Input>(), type_identity<Mark>(), type_identity<UnknownRecord>()));
  }

  const Recording* source_;
  const CopyOptions* options_;
  tickrec::NoteReader notes_;
  MarkEdits edits_;
  ClipStart start_;
  std::size_t added_ = 0;
  Tick last_;
};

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
  if (!header.extra.empty()) header.extra = without(header.extra, clip_subject_key);
  if (!options.clip_header.empty()) header.extra = merged(options.clip_header, header.extra);
  return header;
}

}  // namespace

Tick lead_in_of(const Recording& source, const Shot& shot) {
  const Policy& policy = source.header().policy;
  const double now_ms = shot.now_ms.value_or(source.time_ms(shot.tick));
  const double asked_ms =
      std::min(full_rtt_ms(shot, now_ms), shot.view_ms.value_or(now_ms)) + std::min(0.0, policy.offset_ms);
  const double used_ms = shot.server ? shot.server->used_ms.value_or(now_ms) : now_ms;
  const Tick used_tick = shot.server ? shot.server->used_tick.value_or(shot.tick) : shot.tick;
  return std::min(used_tick, source.tick_at(std::min({asked_ms, used_ms, now_ms - policy.history_ms}))) - 1;
}

void check_replaceable(const std::filesystem::path& path, const std::optional<FileVersion>& source_file) {
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return;
  refuse_if_being_written(path);
  if (source_file && source_file->change_in(*File::open(path)) != FileChange::none)
    throw FileError(path.string() +
                    ": it has changed since it was read, so it is left alone; choose another name");
}

void write_copy(const Recording& source, const std::shared_ptr<File>& out, Encoding encoding,
                const CopyOptions& options, Progress& progress) {
  const Header header = header_for(source, options);
  TickRange range = options.clip.value_or(source.ticks());
  const LeadIn lead = options.clip ? lead_in(source, options, progress) : LeadIn{range.first};
  range.first = lead.first;
  NoteCopier notes(source, range, options, progress);

  const auto writer = make_writer(out, encoding, header, source.shared_ids());
  Restitcher stitcher;
  bool continuous = range.first == source.ticks().first && !options.clip;
  for (Tick tick = range.first;;) {
    progress.report(static_cast<double>(tick - range.first), static_cast<double>(range.last - range.first));
    Frame read = source.foreground(tick, header.has_frames ? Detail::everything : Detail::bodies);
    // A recording whose first chunk is missing starts with bodies that no change of its own made.
    if (tick == range.first && header.has_frames && read.changes.size() < body_count(*read.layout))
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
    if (options.clip && tick == range.first) introduce_absent(source, lead, stitcher.builder());
    // A clip's ends may fall between stamped frames, and would lose their place on the game's clock.
    if (options.clip && (tick == range.first || tick == range.last) && source.has_own_clock())
      frame.own_time = true;
    continuous = !lost;
    writer->write(frame);
    notes.copy(tick, *writer);
    if (tick == range.last) break;
    tick = std::min(source.next_stored(tick).value_or(range.last), notes.next_tick());
  }
  writer->finish(options.clip ? Ending{} : source.ending());
}

void save_copy(const Recording& source, const std::filesystem::path& path, const CopyOptions& options,
               Progress& progress) {
  const Encoding encoding = encoding_for(path);
  check_replaceable(path, options.source_file);
  OutputFile output(path);
  write_copy(source, output.file(), encoding, options, progress);
  output.file()->sync();  // The slow part of a commit comes before the last look.
  check_replaceable(path, options.source_file);
  output.commit();
}

}  // namespace tickscope
