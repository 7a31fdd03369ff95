#include "engine/platform/file_chooser.h"

namespace tickscope {

bool has_file_chooser() { return false; }

std::optional<std::filesystem::path> choose_file(const FileRequest& /*request*/) { return std::nullopt; }

}  // namespace tickscope
