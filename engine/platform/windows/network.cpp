#include "engine/platform/network.h"

#include <winsock2.h>

#include <array>

namespace tickscope {

std::string machine_name() {
  std::array<char, 256> name{};
  DWORD size = name.size();
  GetComputerNameExA(ComputerNameDnsHostname, name.data(), &size);
  return name.data();
}

// Windows always lets a restart take the port. Its SO_REUSEADDR would let a second server share it.
void reserve_port_alone(SystemHandle socket) {
  const BOOL yes = TRUE;
  setsockopt(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&yes), sizeof yes);
}

// Windows keeps the first backlog, which the build sets through CPPHTTPLIB_LISTEN_BACKLOG.
void lengthen_backlog(SystemHandle /*socket*/) {}

}  // namespace tickscope
