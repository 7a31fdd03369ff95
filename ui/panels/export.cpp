#include "ui/panels/export.h"

#include "engine/analysis/glitches/findings.h"
#include "engine/platform/output_file.h"
#include "engine/report/csv.h"
#include "engine/report/report.h"
#include "engine/sim/standalone/standalone.h"
#include "engine/store/copy.h"
#include "ui/model/findings/selected_shot.h"
#include "ui/render/animation.h"

namespace tickscope::ui {
namespace {

using Path = std::filesystem::path;

/// `write` runs on another thread, and returns the path that it wrote.
void export_with(Session& session, const Path& path, std::function<Path(Progress&)> write) {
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

void export_text(Session& session, const Path& path, std::function<std::string(Progress&)> make) {
  export_with(session, path, [path, make = std::move(make)](Progress& progress) {
    write_file(path, make(progress));
    return path;
  });
}

}  // namespace

const FileKindInfo& info_of(FilePurpose purpose) {
  static const std::array<FileKindInfo, 9> infos{{
      {"Open a recording or a scene", {".tickrec", ".jsonl", ".json"}, ""},
      {"Follow a recording as it grows", {".tickrec", ".jsonl"}, "The file need not exist yet."},
      {"Compare with a recording", {".tickrec", ".jsonl"}, ""},
      {"Save the recording", {".tickrec", ".jsonl"}, ".tickrec is small and fast; .jsonl is text."},
      {"Export a shot report", {".html"}, ""},
      {"Export the range as a clip",
       {".tickrec", ".jsonl"},
       "A capture of the selected range, with the lead-in that its shots need."},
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
void use_file(Session& session, FilePurpose purpose, const Path& path, const Bounds& seen) {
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
      export_text(session, path,
                  [recording, notes = current.notes(), marks = current.marks.all(),
                   policy = current.shots.what_if()](Progress& progress) mutable {
                    notes.marks = marks;
                    const ShotPainter paint = [&](const Shot& shot) {
                      return shot_picture(recording, shot, policy, {960, 540});
                    };
                    return report_html(recording, notes, policy, paint, progress);
                  });
      break;
    case FilePurpose::clip:
      export_with(session, path,
                  [recording, path, range, options = current.copy_options()](Progress& progress) mutable {
                    options.clip = range;
                    save_copy(recording, path, options, progress);
                    return path;
                  });
      break;
    case FilePurpose::animation: {
      // A view that is framed on one shot would miss the play around it.
      const SelectedShot* selected = workspace.selection.detail<SelectedShot>();
      const auto shot = selected != nullptr ? std::optional(selected->focus().shot) : std::nullopt;
      const auto region = shot ? std::nullopt : std::optional(seen);
      export_with(session, path, [recording, path, range, region, shot](Progress& progress) {
        return export_animation(recording, range, path, region, shot, progress);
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
