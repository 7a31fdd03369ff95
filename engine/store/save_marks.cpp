#include "engine/store/save_marks.h"

#include "engine/format/jsonl/reader.h"
#include "engine/format/jsonl/splice_marks.h"
#include "engine/format/text/text_reader.h"
#include "engine/format/text/unpack.h"
#include "engine/platform/output_file.h"
#include "engine/platform/sharing.h"
#include "engine/store/copy.h"
#include "engine/store/match/match_file.h"
#include "engine/store/match/open_match.h"
#include "engine/store/same_run.h"

namespace tickscope {
namespace fs = std::filesystem;
namespace {

/// Leaves out the marks that a simulation wrote, which an inputs-only file lacks and no user can change.
std::vector<Mark> marks_of(const Recording& recording, Progress& progress) {
  std::vector<Mark> marks;
  const auto take = [&](const Note& note) {
    if (const Mark* mark = std::get_if<Mark>(&note); mark != nullptr && !mark->simulated)
      marks.push_back(*mark);
  };
  recording.read_notes(take, 0, &progress);
  return marks;
}

/// One try at saving. Another program may change the file at any moment, so it is checked again at the end.
class MarkSaver {
 public:
  MarkSaver(const Recording& read, SavedFile& saved, Progress& progress)
      : read_(&read),
        saved_(&saved),
        progress_(&progress),
        file_(File::open(saved.path)),
        version_(FileVersion::of(*file_)),
        complete_(read.ending().complete) {}

  /// Empty if the file changed meanwhile.
  std::optional<MarksOutcome> save(const MarkEdits& edits) {
    if (!catch_up()) return MarksOutcome::another_run;
    MarksFile marks_file(saved_->path);
    saved_->beside = marks_file.take(*file_);
    const MarkEdits wanted = saved_->beside.then(without_those_gone(edits));
    if (edits.empty() && wanted.empty()) return MarksOutcome::saved_already;
    std::optional<MarksOutcome> outcome = reason_to_leave_alone();
    if (!outcome) outcome = write_into_file(wanted);
    if (!outcome) return std::nullopt;
    const bool inside = outcome == MarksOutcome::in_file;
    if (inside) saved_->in_file = saved_->in_file.then(wanted);
    saved_->beside = inside ? MarkEdits{} : wanted;
    marks_file.put(version_.fingerprint, saved_->beside);
    marks_file.save();
    return outcome;
  }

 private:
  /// Takes in what has become of the file. False if it no longer holds the run that was read.
  bool catch_up() {
    const FileChange change = saved_->version.change_in(*file_);
    saved_->outgrown = saved_->outgrown || change == FileChange::grown;
    if (change == FileChange::rewritten) {
      try {
        Warnings said_on_opening;
        const Recording now = open_match(file_, said_on_opening, *progress_).main().recording;
        if (!is_same_run(*read_, now, *progress_)) return false;
        saved_->in_file = MarkEdits::between(marks_of(*read_, *progress_), marks_of(now, *progress_));
        complete_ = now.ending().complete;
        saved_->outgrown = now.ticks().last > read_->ticks().last || complete_ != read_->ending().complete;
      } catch (const InputError&) {
        return false;
      }
    }
    saved_->version = version_;
    return true;
  }

  /// To remove a mark that another window has removed already would cancel the next one like it.
  MarkEdits without_those_gone(MarkEdits edits) const {
    if (edits.removed.empty()) return edits;
    std::vector<Mark> marks = marks_of(*read_, *progress_);
    saved_->marks().apply_to(marks);
    std::erase_if(edits.removed, [&](const Mark& mark) { return !erase_one(marks, mark); });
    return edits;
  }

  std::optional<MarksOutcome> reason_to_leave_alone() const {
    if (writers_of(saved_->path) == Writers::some) return MarksOutcome::being_written;
    if (saved_->outgrown) return MarksOutcome::grown;
    if (!complete_) return MarksOutcome::maybe_unfinished;
    if (!is_writable(saved_->path)) return MarksOutcome::read_only;
    const bool match = is_match_file(*file_);
    if (match || tickrec::looks_like_tickrec(*file_)) {
      const bool damaged =
          match ? is_damaged_match(file_, *progress_) : !Recording(file_).find_gaps(progress_).empty();
      return damaged ? std::optional(MarksOutcome::damaged) : std::nullopt;
    }
    if (is_compressed(file_)) return MarksOutcome::not_plain;
    if (!TextReader(file_).is_utf8()) return MarksOutcome::not_utf8;
    if (!is_plain_log(file_, *progress_)) return MarksOutcome::not_plain;
    return std::nullopt;
  }

  std::optional<MarksOutcome> write_into_file(const MarkEdits& edits) {
    OutputFile output(saved_->path);
    bool ended = true;
    if (is_match_file(*file_)) {
      Warnings said_on_opening;
      write_match_file(read_match_file(file_, said_on_opening), *output.file(), {{.marks = edits}},
                       *progress_);
    } else if (tickrec::looks_like_tickrec(*file_)) {
      write_copy(Recording(file_), output.file(), Encoding::tickrec, {.marks = edits}, *progress_);
    } else {
      ended = splice_marks(file_, edits, *output.file(), *progress_);
    }
    output.file()->sync();  // The slow part of a commit comes before the last look.
    const Writers writers = writers_of(saved_->path);
    if (writers == Writers::unknown && !ended) return MarksOutcome::maybe_unfinished;
    if (writers == Writers::some || version_.change_in(*File::open(saved_->path)) != FileChange::none)
      return std::nullopt;
    output.commit();
    saved_->version = FileVersion::of(*output.file());
    return MarksOutcome::in_file;
  }

  const Recording* read_;
  SavedFile* saved_;
  Progress* progress_;
  std::shared_ptr<const File> file_;
  FileVersion version_;
  bool complete_;
};

}  // namespace

MarksOutcome save_marks(const Recording& read, const MarkEdits& edits, SavedFile& saved, Progress& progress) {
  const FolderLock lock(whole_path(saved.path).parent_path(), progress);
  while (true) {
    if (std::error_code error; !fs::is_regular_file(saved.path, error)) return MarksOutcome::no_file;
    if (const auto outcome = MarkSaver(read, saved, progress).save(edits)) return *outcome;
  }
}

}  // namespace tickscope
