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
/// Opens or writes the file that the user chose, in the background.
void use_file(const Context& context, FilePurpose purpose, const std::filesystem::path& path);

}  // namespace tickscope::ui
