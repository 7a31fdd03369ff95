#include "ui/panels/export.h"

#include "engine/analysis/glitches/findings.h"
#include "engine/analysis/shots/clip.h"
#include "engine/analysis/shots/findings.h"
#include "engine/analysis/shots/inference/stored_theory.h"
#include "engine/analysis/subject.h"
#include "engine/format/json/extra.h"
#include "engine/platform/output_file.h"
#include "engine/report/csv.h"
#include "engine/report/report.h"
#include "engine/sim/standalone/standalone.h"
#include "engine/store/copy.h"
#include "ui/model/findings/selected_shot.h"
#include "ui/render/animation.h"

namespace tickscope::ui {
namespace {

/// `write` runs on another thread, and returns the path that it wrote.
void export_with(Session& session, const std::filesystem::path& path,
                 std::function<std::filesystem::path(Progress&)> write) {
  session.run_in_background(
      "Writing " + path.filename().string(),
      [&session, path, write = std::move(write)](Progress& progress) -> Job::Finish {
        return [&session, path, written = write(progress)] {
          const bool fell_back = written != path && extension_of(path) != ".png";
          session.services().say(
              fell_back ? Message::Level::warning : Message::Level::info,
              "Wrote " + written.string() + (fell_back ? ", since ffmpeg is not installed" : ""));
        };
      });
}

void export_text(Session& session, const std::filesystem::path& path,
                 std::function<std::string(Progress&)> make) {
  export_with(session, path, [path, make = std::move(make)](Progress& progress) {
    write_file(path, make(progress));
    return path;
  });
}

/// The selected finding if that is in the range, or else the playhead.
Subject subject_in(const Workspace& workspace, TickRange range) {
  const Finding* finding = workspace.selection.finding();
  if (finding != nullptr && finding->ticks.first <= range.last && finding->ticks.last >= range.first) {
    Subject subject = Subject::of(*finding);
    subject.tick = std::max(subject.tick, range.first);
    return subject;
  }
  return {range.contains(workspace.playhead.tick()) && workspace.playhead.tick() != range.last
              ? workspace.playhead.tick()
              : range.first};
}

/// Of the range, or else of the selected finding, or else of everything.
void export_clip(Session& session, const std::filesystem::path& path) {
  const Workspace& workspace = *session.workspace();
  const OpenRecording& current = workspace.current();
  const Recording& recording = current.recording();
  const SelectedShot* selected = workspace.selection.detail<SelectedShot>();
  const bool of_shot = current.match && !workspace.selection.range() && selected != nullptr;
  const TickRange range = workspace.selection.range().value_or(
      workspace.selection.finding() != nullptr ? ticks_around_selected(workspace) : recording.ticks());
  const Extra subject = subject_in(workspace, range).as_clip_header();
  const auto shots =
      of_shot ? std::span(&selected->focus().shot, 1) : shots_within(current.notes().shots, range);
  if (recording.header().version >= 2 && !current.index.settled() && !current.frames.growing)
    throw InputError("Wait until the shots have been judged, and try again.");
  if (current.match && extension_of(path) != ".tickrec")
    throw InputError(path.string() + ": a clip of a match is one .tickrec");
  CopyOptions options = current.copy_options();
  const FindingList& judged = *current.index.decided().findings;
  const TheoryRef theory = judged.empty() ? nullptr : verdict_of(judged[0]).theory;
  options.clip_header = merged(theory ? theory_for_clip(*theory, recording.ids(), range) : "", subject);
  export_with(session, path,
              [recording, match = current.match.snapshot(), path, range, options, theory, subject,
               kept = std::vector(shots.begin(), shots.end())](Progress& progress) mutable {
                options.clip = range;
                if (!match && recording.header().version < 2) {
                  save_copy(recording, path, options, progress);
                  return path;
                }
                Match whole = match ? *match : Match::of(recording);
                whole.peers[0].recording = recording;
                MatchCopy copy = plan_clip(whole, range, kept, theory.get());
                copy[0].marks = options.marks;
                copy[0].clip_header = merged(copy[0].clip_header, subject);

                match ? save_match(whole, path, copy, progress)
                      : save_copy(recording, path, copy[0], progress);
                return path;
              });
}

}  // namespace

TickRange ticks_around_selected(const Workspace& workspace) {
  const Recording& recording = workspace.current().recording();
  if (const auto* shot = workspace.selection.detail<SelectedShot>())
    return ticks_around(recording, shot->focus().shot);
  constexpr double margin_ms = 2000;
  constexpr double longest_ms = 10'000;
  const TickRange ticks = workspace.selection.finding()->ticks;
  const double from_ms = recording.time_ms(ticks.first);
  return {recording.tick_at(from_ms - margin_ms),
          recording.tick_at(std::min(recording.time_ms(ticks.last), from_ms + longest_ms) + margin_ms)};
}

std::string clip_subject_text(const Workspace& workspace) {
  const Finding* finding = workspace.selection.finding();
  return workspace.selection.range() ? "the range"
         : finding != nullptr        ? "this " + noun_of(*finding->kind)
                                     : "everything";
}

const FileKindInfo& info_of(FilePurpose purpose) {
  static const std::array<FileKindInfo, 10> infos{{
      {"Open a recording, a match or a scene",
       {".tickrec", ".jsonl", ".json", ".log", ".gz", ".zst"},
       "A folder with a log from each process is a match."},
      {"Follow a recording or a folder as it grows",
       {".tickrec", ".jsonl", ".log"},
       "It need not exist yet."},
      {"Compare with a recording", {".tickrec", ".jsonl"}, ""},
      {"Save the recording", {".tickrec", ".jsonl"}, ".tickrec is small and fast; .jsonl is text."},
      {"Export a shot report", {".html"}, ""},
      {"Export a clip",
       {".tickrec", ".jsonl"},
       "The selected range, or else the selected finding, with the lead-in that it needs."},
      {"Export the range as an animation",
       {".gif", ".mp4", ".webm", ".png"},
       ".gif, .mp4 and .webm need ffmpeg; .png makes a folder of frames."},
      {"Export the plots", {".csv"}, ""},
      {"Export the replay as C++", {".cpp"}, ""},
      {"Save the scene", {".json"}, "Open it to play it, or give it to `tickscope record`."},
  }};
  return infos[raw(purpose)];
}

// Pictures have their own fonts and draw list. All that they share with the window's ImGui is its count of
// allocations, which nothing reads.
void use_file(Session& session, FilePurpose purpose, const std::filesystem::path& path, const Bounds& seen) {
  if (purpose == FilePurpose::open) session.open(path);
  if (purpose == FilePurpose::follow) session.follow(path);
  if (purpose == FilePurpose::scene && session.draft() != nullptr) session.draft()->save(path);
  if (session.workspace() == nullptr) return;
  Workspace& workspace = *session.workspace();
  const OpenRecording& current = workspace.current();
  const bool reads =
      purpose == FilePurpose::open || purpose == FilePurpose::follow || purpose == FilePurpose::compare;
  if (current.loading() && !reads) throw InputError(current.still_loading_text());
  const Recording& recording = current.recording();
  const TickRange range = workspace.playhead.range.value_or(recording.ticks());
  const SelectedShot* shot_selected = workspace.selection.detail<SelectedShot>();
  switch (purpose) {
    case FilePurpose::open:
    case FilePurpose::scene:
    case FilePurpose::follow: break;
    case FilePurpose::compare: workspace.comparer.compare_with_file(path); break;
    case FilePurpose::save: workspace.save(path); break;
    case FilePurpose::report:
      export_text(session, path,
                  [recording, notes = current.notes(), marks = current.marks.all(),
                   policy = current.shots.what_if(), shared = current.match.snapshot(),
                   lead = shot_selected ? std::optional(shot_selected->focus().shot.id)
                                        : std::nullopt](Progress& progress) mutable {
                    const std::optional<Match> match = shared ? std::optional(*shared) : std::nullopt;
                    notes.marks = marks;
                    const ShotPainter paint = [&](const Shot& shot,
                                                  const std::shared_ptr<const Theory>& theory) {
                      return shot_picture(recording, shot, notes.shots, policy, {960, 540}, theory);
                    };
                    return report_html(recording, notes, policy, paint, progress, usual_worst_shots,
                                       match ? &*match : nullptr, {}, lead);
                  });
      break;
    case FilePurpose::clip: export_clip(session, path); break;
    case FilePurpose::animation: {
      // A view that is framed on one shot would miss the play around it.
      const auto shot = shot_selected != nullptr ? std::optional(shot_selected->focus().shot) : std::nullopt;
      const auto theory = shot_selected != nullptr ? shot_selected->focus().verdict.theory : nullptr;
      const auto region = shot ? std::nullopt : std::optional(seen);
      export_with(session, path,
                  [recording, path, range, region, shot, theory,
                   hidden = workspace.hidden_layers](Progress& progress) {
                    return export_animation(recording, range, path, region, shot, progress, hidden, theory);
                  });
      break;
    }
    case FilePurpose::csv:
      export_text(session, path, [recording, all = workspace.plots.series()](Progress& progress) mutable {
        for (Series& series : all) series.catch_up(recording, progress);
        return series_csv(all, recording);
      });
      break;
    case FilePurpose::cpp: {
      const Finding* selected = workspace.selection.finding_of(glitch_kind);
      const auto glitch = selected != nullptr ? std::optional(glitch_of(*selected)) : std::nullopt;
      export_text(session, path, [recording, glitch, make_game = session.services().make_game](Progress&) {
        return standalone_cpp(recording, glitch ? &*glitch : nullptr, make_game);
      });
      break;
    }
  }
}

}  // namespace tickscope::ui
