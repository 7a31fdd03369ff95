#include "ui/model/recording/unsaved_copy.h"

#include <fmt/core.h>

#include "engine/platform/output_file.h"
#include "engine/sim/branch.h"
#include "engine/store/same_run.h"
#include "ui/model/recording/stored_form.h"

namespace tickscope::ui {
namespace {

/// Whether it is a branch that has not been simulated to its end.
bool is_cut_short(const OpenRecording& open) {
  return open.plan && (!open.frames.ready() || !open.recording().ending().complete);
}

/// A file that cannot be read counts too, since a needless copy costs less than a lost one.
bool has_lost_its_file(const OpenRecording& open) {
  try {
    const auto file = rewritten_file(open);
    Progress progress;
    return file && !holds_same_run(as_stored(open), file, progress);
  } catch (const FileError&) {
    return true;
  }
}

void write_all_of(const OpenRecording& open, const std::shared_ptr<File>& out) {
  if (is_cut_short(open)) {
    std::vector<Mark> marks = open.plan->marks;
    open.marks.edits().apply_to(marks);
    write_inputs(*open.header().scene, open.plan->inputs, marks, open.plan->last, out);
  } else {
    Progress progress;
    WholeCopy(open, fullest_form(open)).write(out, progress);
  }
}

}  // namespace

UnsavedFolder::Claim claim_unsaved_file(Services& services, const std::string& stem) {
  try {
    return services.unsaved.create(stem);
  } catch (const FileError& error) {
    services.say(Message::Level::warning,
                 fmt::format("{}. This recording will not survive a crash; save it yourself.", error.what()));
    return {{}, File::temporary(stem)};
  }
}

void delete_unsaved_file(Storage& storage) {
  if (std::error_code ignored; storage.unsaved.is_current())
    std::filesystem::remove(storage.unsaved.path, ignored);
  storage.unsaved = {};
}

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

void keep_unsaved(Services& services, OpenRecording& open) {
  open.frames.stop_filling();
  const bool outdated = is_cut_short(open) || open.storage.only_copy || !open.marks.unsaved().empty() ||
                        has_lost_its_file(open);
  if (open.storage.unsaved.is_current()) {
    if (outdated) {
      OutputFile output(open.storage.unsaved.path);
      write_all_of(open, output.file());
      output.commit();
    }
    if (open.fork) services.unsaved.rename(open.storage.unsaved, open.name);
  } else if (outdated) {
    write_unsaved(services.unsaved, open.name,
                  [&](const std::shared_ptr<File>& file) { write_all_of(open, file); });
    services.say(Message::Level::info,
                 fmt::format("{} is kept, with its marks, among the unsaved recordings on the start screen.",
                             open.name));
  }
}

}  // namespace tickscope::ui
