// The date and time, for naming files. No simulation may read it.
#pragma once

#include <ctime>

namespace tickscope {

/// Now, in the user's time zone.
std::tm local_time();

}  // namespace tickscope
