#include "ui/model/recording/saver.h"

#include <fmt/core.h>

#include "engine/platform/file.h"
#include "engine/store/copy.h"
#include "engine/store/large_replay.h"
#include "engine/store/same_run.h"
#include "ui/model/recording/stored_form.h"
#include "ui/model/recording/unsaved_copy.h"

namespace tickscope::ui {
namespace fs = std::filesystem;
namespace {

std::string reason_for(MarksOutcome outcome, const std::string& name) {
  switch (outcome) {
    case MarksOutcome::grown: return name + " has grown since it was read";
    case MarksOutcome::being_written: return "The game is still writing " + name;
    case MarksOutcome::damaged: return name + " is damaged";
    case MarksOutcome::read_only: return name + " is read-only";
    case MarksOutcome::not_utf8: return name + " is not UTF-8";
    case MarksOutcome::not_plain:
      return name + " has other output, several runs or records out of order, or is compressed";
    default: return "The game may not have finished " + name;
  }
}

/// What to add to the message that it was saved. Empty but for a large replay.
std::string size_advice(const Recording& recording, const SavedFile& saved, Progress& progress) {
  const std::uint64_t bytes = saved.version.stamp.size;
  if (bytes < large_replay_bytes) return "";
  try {
    const auto small = inputs_only_bytes(recording, encoding_for(saved.path), progress);
    return small ? fmt::format(". It takes {}; `tickscope convert --inputs-only` would make it {}.",
                               size_text(bytes), size_text(*small))
                 : "";
  } catch (const Cancelled&) {
    return "";  // The file is saved all the same.
  }
}

}  // namespace

void Saver::update() {
  writing_.poll();
  checking_.poll();
}

void Saver::finish() {
  checking_.cancel();
  writing_.finish();
}

void Saver::save(const RecordingRef& open, const fs::path& path) {
  if (writing_.running()) throw InputError("Wait for the last save to finish.");
  checking_.cancel();
  if (open->storage.saved && (path == open->storage.path() || same_file(path, open->storage.path()))) {
    save_marks_of(open);
    return;
  }
  if (encoding_for(path) != Encoding::tickrec && open->match)
    throw InputError(path.string() + ": a match is saved as one .tickrec");
  if (open->frames.filling() || !open->frames.ready())
    throw InputError("Wait for the simulation to finish before saving, or cancel it.");
  save_whole(open, path);
}

void Saver::save_marks_of(const RecordingRef& open) {
  writing_.start("Saving",
                 [this, open, read = as_stored(*open), edits = open->marks.unsaved(),
                  saved = *open->storage.saved](Progress& progress) mutable -> Job::Finish {
                   const MarksOutcome outcome = save_marks(read, edits, saved, progress);
                   return [this, open, edits, saved, outcome] {
                     if (outcome == MarksOutcome::another_run || outcome == MarksOutcome::no_file) {
                       rescue(open, outcome == MarksOutcome::no_file ? "has been moved or deleted"
                                                                     : "now holds another run");
                       return;
                     }
                     open->storage.saved = saved;
                     open->marks.set_saved(saved.marks(), edits);
                     report(outcome, saved.path);
                   };
                 });
}

void Saver::report(MarksOutcome outcome, const fs::path& path) const {
  std::string text;
  if (outcome == MarksOutcome::saved_already) {
    text = "It is saved already, as " + path.string();
  } else if (outcome == MarksOutcome::in_file) {
    text = "Saved " + path.string();
  } else {
    text = fmt::format(
        "{}, so it is left alone. The marks are saved beside it, in {}, and show whenever it is opened.",
        reason_for(outcome, path.filename().string()), MarksFile::path_beside(path).filename().string());
  }
  services_->say(Message::Level::info, text);
}

void Saver::save_whole(const RecordingRef& open, const fs::path& path) {
  writing_.start(
      "Saving",
      [this, open, path, copy = WholeCopy(*open, open->recording()), edits = open->marks.unsaved(),
       growing = open->frames.growing, alone = open->match ? std::nullopt : std::optional(open->recording())](
          Progress& progress) -> Job::Finish {
        copy.save(path, progress);
        const SavedFile saved{path, FileVersion::of(*File::open(path)), copy.marks()};
        const std::string advice = alone && !growing ? size_advice(*alone, saved, progress) : "";
        return [this, open, saved, edits, growing, advice, last = copy.last()] {
          services_->note_used(saved.path);
          // The game's own file goes on growing, so that is still the one that is shown.
          if (growing) {
            services_->say(Message::Level::info,
                           fmt::format("Saved a copy up to tick {} as {}", last, saved.path.string()));
            return;
          }
          delete_unsaved_file(open->storage);
          open->storage = {.saved = saved};
          open->name = saved.path.filename().string();
          open->plan.reset();
          open->marks.set_saved(saved.marks(), edits);
          services_->say(Message::Level::info, "Saved " + saved.path.string() + advice);
        };
      });
}

void Saver::check_file(const RecordingRef& open) {
  if (writing_.running() || checking_.running() || open->frames.growing) return;
  std::shared_ptr<const File> file;
  try {
    file = rewritten_file(*open);
  } catch (const FileError&) {
    return;  // Saving or closing deals with a file that cannot be read.
  }
  if (!file) return;
  checking_.start("Checking " + open->name,
                  [this, open, file, read = as_stored(*open)](Progress& progress) -> Job::Finish {
                    const FileVersion version = FileVersion::of(*file);
                    if (holds_same_run(read, file, progress))
                      return [open, version] { open->storage.compared = version; };
                    return [this, open] { rescue(open, "now holds another run"); };
                  });
}

void Saver::rescue(const RecordingRef& open, const std::string& what_happened) {
  open->storage.only_copy = true;
  if (!open->storage.saved) return;
  const fs::path path = std::exchange(open->storage.saved, std::nullopt)->path;
  std::error_code error;
  const bool replaced = fs::exists(path, error);
  open->name = path.stem().string() + (replaced ? " (earlier)" : "");
  services_->say(
      Message::Level::warning,
      fmt::format(
          "{} {}. {} is kept, with its marks, among the unsaved recordings until you save or discard it.",
          path.string(), what_happened,
          replaced ? "It is left alone. The earlier run, which you see here," : "What you see here"),
      replaced && !open->match ? std::optional(FollowOffer{"Follow the new run", path}) : std::nullopt);
  writing_.start(
      "Keeping a copy",
      [open, folder = services_->unsaved, name = open->name, copy = WholeCopy(*open, fullest_form(*open)),
       growing = open->frames.growing, edits = open->marks.unsaved()](Progress& progress) -> Job::Finish {
        const UnsavedFolder::Claim claim = write_unsaved(
            folder, name, [&](const std::shared_ptr<File>& file) { copy.write(file, progress); });
        return [open, claim, growing, edits, all = copy.marks()] {
          open->storage.unsaved = claim;
          open->storage.only_copy = growing;
          open->marks.set_saved(all, edits);
        };
      });
}

}  // namespace tickscope::ui
