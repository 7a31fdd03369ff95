// Opens files to add to their ends. It never empties a file, and never follows a link at the path's end.
#pragma once

#include "engine/platform/file.h"

namespace tickscope {

/// Fails if anything has that name. The name is on disk when it returns.
std::shared_ptr<File> create_to_append(const std::filesystem::path& path);
/// Null if the path names no regular file.
std::shared_ptr<File> open_to_append(const std::filesystem::path& path);
/// Makes the file if need be, and locks it until it is closed or the process dies. Null if another holds it.
std::shared_ptr<File> open_to_append_alone(const std::filesystem::path& path);
/// False once the file has been deleted, moved or replaced.
bool is_still_at(const File& file, const std::filesystem::path& path);

}  // namespace tickscope
