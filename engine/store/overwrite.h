// Keeps a save from replacing a recording that is still being written.
#pragma once

#include <filesystem>

namespace tickscope {

/// Call before replacing a recording. Throws FileError if a program is still writing it, since all that it
/// wrote would be lost. It may watch a fresh file for up to two seconds, to see whether it grows.
void refuse_if_being_written(const std::filesystem::path& path);

}  // namespace tickscope
