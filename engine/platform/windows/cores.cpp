#include "engine/platform/cores.h"

#include <algorithm>
#include <bit>
#include <thread>

#include "engine/platform/windows/win32.h"

namespace tickscope {

std::size_t usable_cores() {
  DWORD_PTR allowed = 0;
  DWORD_PTR present = 0;
  if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) != 0 && allowed != 0)
    return std::popcount(allowed);
  // The machine has more cores than the mask has room for.
  return std::max(std::thread::hardware_concurrency(), 1U);
}

}  // namespace tickscope
