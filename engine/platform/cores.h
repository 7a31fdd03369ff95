// How many cores there are to work on.
#pragma once

#include <cstddef>

namespace tickscope {

/// Those that this thread is allowed to run on, as by `taskset`. At least 1.
std::size_t usable_cores();

}  // namespace tickscope
