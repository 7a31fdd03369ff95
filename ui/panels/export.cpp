#include "ui/panels/export.h"

#include "engine/analysis/glitches/findings.h"
#include "engine/analysis/shots/clip.h"
#include "engine/analysis/shots/findings.h"
#include "engine/analysis/shots/inference/stored_theory.h"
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

/// Of the range, or else of the selected shot in a match, or else of everything.
void export_clip(Session& session, const std::filesystem::path& path) {
  const Workspace& workspace = *session.workspace();
  const OpenRecording& current = workspace.current();
  const Recording& recording = current.recording();
  const SelectedShot* selected = workspace.selection.detail<SelectedShot>();
  const bool of_shot = current.match && !workspace.playhead.range && selected != nullptr;
  const TickRange range = of_shot ? ticks_around(recording, selected->focus().shot)
                                  : workspace.playhead.range.value_or(recording.ticks());
  const auto shots =
      of_shot ? std::span(&selected->focus().shot, 1) : shots_within(current.notes().shots, range);
  if (recording.header().version >= 2 && !current.index.settled() && !current.frames.growing)
    throw InputError("Wait until the shots have been judged, and try again.");
  if (current.match && extension_of(path) != ".tickrec")
    throw InputError(path.string() + ": a clip of a match is one .tickrec");
  CopyOptions options = current.copy_options();
  const FindingList& judged = *current.index.decided().findings;
  const TheoryRef theory = judged.empty() ? nullptr : verdict_of(judged[0]).theory;
  if (theory) options.clip_header = theory_for_clip(*theory, recording.ids(), range);
  export_with(session, path,
              [recording, match = current.match.snapshot(), path, range, options, theory,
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

                match ? save_match(whole, path, copy, progress)
                      : save_copy(recording, path, copy[0], progress);
                return path;
              });
}

}  // namespace

const FileKindInfo& info_of(FilePurpose purpose) {
  static const std::array<FileKindInfo, 9> infos{{
      {"Open a recording, a match or a scene",
       {".tickrec", ".jsonl", ".json", ".log", ".gz", ".zst"},
       "A folder with a log from each process is a match."},
      {"Follow a recording or a folder as it grows",
       {".tickrec", ".jsonl", ".log"},
       "It need not exist yet."},
      {"Compare with a recording", {".tickrec", ".jsonl"}, ""},
      {"Save the recording", {".tickrec", ".jsonl"}, ".tickrec is small and fast; .jsonl is text."},
      {"Export a shot report", {".html"}, ""},
      {"Export the range as a clip",
       {".tickrec", ".jsonl"},
       "The selected range, or in a match the selected shot, with the lead-in that it needs."},
      {"Export the range as an animation",
       {".gif", ".mp4", ".webm", ".png"},
       ".gif, .mp4 and .webm need ffmpeg; .png makes a folder of frames."},
      {"Export the plots", {".csv"}, ""},
      {"Export the replay as C++", {".cpp"}, ""},
  }};
  return infos[raw(purpose)];
}

// Pictures have their own fonts and draw list. All that they share with the window's ImGui is its count of
// allocations, which nothing reads.
void use_file(Session& session, FilePurpose purpose, const std::filesystem::path& path, const Bounds& seen) {
  if (purpose == FilePurpose::open) session.open(path);
  if (purpose == FilePurpose::follow) session.follow(path);
  if (session.workspace() == nullptr) return;
  Workspace& workspace = *session.workspace();
  const OpenRecording& current = workspace.current();
  const Recording& recording = current.recording();
  const TickRange range = workspace.playhead.range.value_or(recording.ticks());
  switch (purpose) {
    case FilePurpose::open:
    case FilePurpose::follow: break;
    case FilePurpose::compare: workspace.comparer.compare_with_file(path); break;
    case FilePurpose::save: workspace.save(path); break;
    case FilePurpose::report:
      export_text(
          session, path,
          [recording, notes = current.notes(), marks = current.marks.all(), policy = current.shots.what_if(),
           shared = current.match.snapshot()](Progress& progress) mutable {
            const std::optional<Match> match = shared ? std::optional(*shared) : std::nullopt;
            notes.marks = marks;
            const ShotPainter paint = [&](const Shot& shot, const std::shared_ptr<const Theory>& theory) {
              return shot_picture(recording, shot, notes.shots, policy, {960, 540}, theory);
            };
            return report_html(recording, notes, policy, paint, progress, usual_worst_shots,
                               match ? &*match : nullptr);
          });
      break;
    case FilePurpose::clip: export_clip(session, path); break;
    case FilePurpose::animation: {
      // A view that is framed on one shot would miss the play around it.
      const SelectedShot* selected = workspace.selection.detail<SelectedShot>();
      const auto shot = selected != nullptr ? std::optional(selected->focus().shot) : std::nullopt;
      const auto theory = selected != nullptr ? selected->focus().verdict.theory : nullptr;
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
