#include "engine/platform/cores.h"

#include <sched.h>

#include <algorithm>
#include <thread>

namespace tickscope {

std::size_t usable_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  // The machine has more cores than the set has room for.
  return std::max(std::thread::hardware_concurrency(), 1U);
}

}  // namespace tickscope
