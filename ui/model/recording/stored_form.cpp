#include "ui/model/recording/stored_form.h"

#include "engine/platform/file.h"
#include "engine/store/match/match_file.h"

namespace tickscope::ui {

const Recording& as_stored(const OpenRecording& open) {
  return open.storage.inputs_only ? *open.storage.inputs_only : open.recording();
}

const Recording& fullest_form(const OpenRecording& open) {
  const bool simulated = open.frames.ready() && open.recording().ticks().last >= as_stored(open).ticks().last;
  return simulated ? open.recording() : as_stored(open);
}

std::shared_ptr<const File> rewritten_file(const OpenRecording& open) {
  if (std::error_code error; !open.storage.saved || open.frames.overwritten() ||
                             !std::filesystem::is_regular_file(open.storage.path(), error))
    return nullptr;
  const auto file = File::open(open.storage.path());
  const auto differs = [&](const FileVersion& known) {
    return known.change_in(*file) == FileChange::rewritten;
  };
  return differs(open.storage.saved->version) && (!open.storage.compared || differs(*open.storage.compared))
             ? file
             : nullptr;
}

void WholeCopy::write(const std::shared_ptr<File>& out, Progress& progress) const {
  match_ ? write_match_file(Match(*match_), *out, {options_}, progress)
         : write_copy(recording_, out, Encoding::tickrec, options_, progress);
}

void WholeCopy::save(const std::filesystem::path& path, Progress& progress) const {
  match_ ? save_match(Match(*match_), path, {options_}, progress)
         : save_copy(recording_, path, options_, progress);
}

}  // namespace tickscope::ui
