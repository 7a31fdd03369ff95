// What the POSIX files share.
#pragma once

#include <cerrno>

#include "engine/platform/file.h"

namespace tickscope {

inline int descriptor_of(SystemHandle handle) { return static_cast<int>(handle); }
inline std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace tickscope
