// What the window writes besides whole recordings.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

/// What the file dialog offers for one purpose.
struct FileKindInfo {
  const char* title;
  std::vector<std::string> extensions;  ///< The first is added to a name that has none of them.
  const char* hint;
};

const FileKindInfo& info_of(FilePurpose purpose);
/// A little before the selected finding to a little after it. It needs one.
TickRange ticks_around_selected(const Workspace& workspace);
/// What a clip would be of, such as "the range" or "this shot".
std::string clip_subject_text(const Workspace& workspace);

/// Opens or writes the file that the user chose, in the background. `seen` is what the viewport shows.
void use_file(Session& session, FilePurpose purpose, const std::filesystem::path& path, const Bounds& seen);

}  // namespace tickscope::ui
