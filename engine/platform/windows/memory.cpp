#include "engine/platform/memory.h"

#include <algorithm>
#include <new>

#include "engine/platform/windows/win32.h"

namespace tickscope {

ReservedMemory::ReservedMemory(std::size_t least_bytes, std::size_t most_bytes) : capacity_(most_bytes) {
  for (;; capacity_ /= 4) {
    data_ = static_cast<std::byte*>(VirtualAlloc(nullptr, capacity_, MEM_RESERVE, PAGE_NOACCESS));
    if (data_ != nullptr) return;
    if (capacity_ <= least_bytes) throw std::bad_alloc();
  }
}

ReservedMemory::~ReservedMemory() { VirtualFree(data_, 0, MEM_RELEASE); }

bool ReservedMemory::grow_to(std::size_t bytes) {
  if (bytes <= usable_) return true;
  if (bytes > capacity_) return false;
  constexpr std::size_t ahead = 1 << 20;  // So that few allocations need the system.
  const std::size_t wanted = std::min(bytes + ahead, capacity_);
  if (VirtualAlloc(data_ + usable_, wanted - usable_, MEM_COMMIT, PAGE_READWRITE) == nullptr) return false;
  usable_ = wanted;
  return true;
}

}  // namespace tickscope
