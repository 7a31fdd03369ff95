#include "ui/model/keeper.h"

#include <fmt/core.h>

#include "engine/platform/file.h"
#include "engine/platform/output_file.h"
#include "engine/sim/branch.h"
#include "engine/store/copy.h"
#include "engine/store/same_run.h"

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
    default: return "The game may not have finished " + name;
  }
}

/// The file at the take's path, if it has been written again since it was last known to hold the take's run.
std::shared_ptr<const File> rewritten_file(const Take& take) {
  if (std::error_code error; !take.saved || take.frames_gone() || !fs::is_regular_file(take.path(), error))
    return nullptr;
  const auto file = File::open(take.path());
  const auto differs = [&](const FileVersion& known) {
    return known.change_in(*file) == FileChange::rewritten;
  };
  return differs(take.saved->version) && (!take.compared || differs(*take.compared)) ? file : nullptr;
}

/// A file that cannot be read counts too, since a needless copy costs less than a lost one.
bool has_lost_its_file(const Take& take) {
  try {
    const auto file = rewritten_file(take);
    Progress progress;
    return file && !holds_same_run(take.stored(), file, progress);
  } catch (const FileError&) {
    return true;
  }
}

void write_take(const Take& take, const std::shared_ptr<File>& out) {
  if (take.cut_short()) {
    std::vector<Mark> marks = take.plan->marks;
    take.marks().edits().apply_to(marks);
    write_inputs(*take.header().scene, take.plan->inputs, marks, take.plan->last, out);
  } else {
    Progress progress;
    write_copy(take.whole(), out, Encoding::tickrec, take.copy_options(), progress);
  }
}

/// The file stays only if `write` gets to its end.
UnsavedFolder::Claim write_unsaved(const UnsavedFolder& folder, const std::string& stem,
                                   const std::function<void(const std::shared_ptr<File>&)>& write) {
  UnsavedFolder::Claim claim;
  PartialPath partial([&] {
    claim = folder.create(stem);
    return claim.path;
  });
  write(claim.file);
  claim.file->sync();
  partial.release();
  return claim;
}

}  // namespace

UnsavedFolder::Claim Keeper::claim_file(const std::string& stem) const {
  try {
    return services_->unsaved.create(stem);
  } catch (const FileError& error) {
    services_->say(
        Message::Level::warning,
        fmt::format("{}. This recording will not survive a crash; save it yourself.", error.what()));
    return {{}, File::temporary(stem)};
  }
}

void Keeper::save(const std::shared_ptr<Take>& take, const fs::path& path) {
  if (job_.running()) throw InputError("Wait for the last save to finish.");
  comparing_.cancel();
  if (take->saved && (path == take->path() || same_file(path, take->path()))) {
    save_marks_of(take);
    return;
  }
  encoding_for(path);
  if (take->filling() || !take->ready())
    throw InputError("Wait for the simulation to finish before saving, or cancel it.");
  save_whole(take, path);
}

void Keeper::save_marks_of(const std::shared_ptr<Take>& take) {
  job_.start("Saving",
             [this, take, read = take->stored(), edits = take->marks().unsaved(),
              saved = *take->saved](Progress& progress) mutable -> Job::Finish {
               const MarksOutcome outcome = save_marks(read, edits, saved, progress);
               return [this, take, edits, saved, outcome] {
                 if (outcome == MarksOutcome::another_run || outcome == MarksOutcome::no_file) {
                   rescue(take, outcome == MarksOutcome::no_file ? "has been moved or deleted"
                                                                 : "now holds another run");
                   return;
                 }
                 take->saved = saved;
                 take->set_saved_marks(saved.marks(), edits);
                 report(outcome, saved.path);
               };
             });
}

void Keeper::report(MarksOutcome outcome, const fs::path& path) const {
  std::string text;
  if (outcome == MarksOutcome::saved_already) {
    text = "It is saved already, as " + path.string();
  } else if (outcome == MarksOutcome::in_file) {
    text = "Saved " + path.string();
  } else {
    text = fmt::format(
        "{}, so it is left alone. The marks are saved beside it, in {}, and show whenever it is opened.",
        reason_for(outcome, path.filename()), MarksFile::path_beside(path).filename().string());
  }
  services_->say(Message::Level::info, text);
}

void Keeper::save_whole(const std::shared_ptr<Take>& take, const fs::path& path) {
  job_.start("Saving",
             [this, take, path, copy = take->recording(), options = take->copy_options(),
              edits = take->marks().unsaved(), growing = take->growing](Progress& progress) -> Job::Finish {
               save_copy(copy, path, options, progress);
               const SavedFile saved{path, FileVersion::of(*File::open(path)), options.marks};
               return [this, take, saved, edits, growing, last = copy.ticks().last] {
                 services_->used_files.push_back(saved.path);
                 // The game's own file goes on growing, so that is still the one that the take shows.
                 if (growing) {
                   services_->say(Message::Level::info,
                                  fmt::format("Saved a copy up to tick {} as {}", last, saved.path.string()));
                   return;
                 }
                 discard(*take);
                 take->move_to(saved);
                 take->set_saved_marks(saved.marks(), edits);
                 report(MarksOutcome::in_file, saved.path);
               };
             });
}

void Keeper::check_file(const std::shared_ptr<Take>& take) {
  if (job_.running() || comparing_.running() || take->growing) return;
  std::shared_ptr<const File> file;
  try {
    file = rewritten_file(*take);
  } catch (const FileError&) {
    return;  // Saving or closing deals with a file that cannot be read.
  }
  if (!file) return;
  comparing_.start("Checking " + take->name,
                   [this, take, file, read = take->stored()](Progress& progress) -> Job::Finish {
                     const FileVersion version = FileVersion::of(*file);
                     if (holds_same_run(read, file, progress))
                       return [take, version] { take->compared = version; };
                     return [this, take] { rescue(take, "now holds another run"); };
                   });
}

void Keeper::rescue(const std::shared_ptr<Take>& take, const std::string& what_happened) {
  take->only_copy = true;
  if (!take->saved) return;
  const fs::path path = std::exchange(take->saved, std::nullopt)->path;
  std::error_code error;
  const bool replaced = fs::exists(path, error);
  take->name = path.stem().string() + (replaced ? " (earlier)" : "");
  services_->say(
      Message::Level::warning,
      fmt::format(
          "{} {}. {} is kept, with its marks, among the unsaved recordings until you save or discard it.",
          path.string(), what_happened,
          replaced ? "It is left alone. The earlier run, which you see here," : "What you see here"),
      replaced ? std::optional(FollowOffer{"Follow the new run", path}) : std::nullopt);
  job_.start(
      "Keeping a copy",
      [take, folder = services_->unsaved, name = take->name, copy = take->whole(), growing = take->growing,
       options = take->copy_options(), edits = take->marks().unsaved()](Progress& progress) -> Job::Finish {
        const UnsavedFolder::Claim claim =
            write_unsaved(folder, name, [&](const std::shared_ptr<File>& file) {
              write_copy(copy, file, Encoding::tickrec, options, progress);
            });
        return [take, claim, growing, edits, all = options.marks] {
          take->unsaved = claim;
          take->only_copy = growing;
          take->set_saved_marks(all, edits);
        };
      });
}

void Keeper::put_away(Take& take) {
  take.wind_up();
  const bool outdated =
      take.cut_short() || take.only_copy || !take.marks().unsaved().empty() || has_lost_its_file(take);
  if (take.unsaved.is_current()) {
    if (outdated) {
      OutputFile output(take.unsaved.path);
      write_take(take, output.file());
      output.commit();
    }
    if (take.fork) services_->unsaved.rename(take.unsaved, take.name);
  } else if (outdated) {
    write_unsaved(services_->unsaved, take.name,
                  [&](const std::shared_ptr<File>& file) { write_take(take, file); });
    services_->say(
        Message::Level::info,
        fmt::format("{} is kept, with its marks, among the unsaved recordings on the start screen.",
                    take.name));
  }
}

void Keeper::discard(Take& take) {
  if (std::error_code ignored; take.unsaved.is_current()) fs::remove(take.unsaved.path, ignored);
  take.unsaved = {};
}

}  // namespace tickscope::ui
