#include "engine/platform/memory.h"

#include <sys/mman.h>

#include <new>

namespace tickscope {

ReservedMemory::ReservedMemory(std::size_t least_bytes, std::size_t most_bytes) : capacity_(most_bytes) {
  for (;; capacity_ /= 4) {
    void* memory =
        mmap(nullptr, capacity_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    data_ = static_cast<std::byte*>(memory);
    usable_ = capacity_;
    if (memory != MAP_FAILED) return;
    if (capacity_ <= least_bytes) throw std::bad_alloc();
  }
}

ReservedMemory::~ReservedMemory() { munmap(data_, capacity_); }

// NOLINTNEXTLINE(readability-make-member-function-const): on other systems it changes the pages.
bool ReservedMemory::grow_to(std::size_t bytes) { return bytes <= usable_; }

}  // namespace tickscope
