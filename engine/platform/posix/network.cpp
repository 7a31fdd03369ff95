#include "engine/platform/network.h"

#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include "engine/platform/posix/posix.h"

namespace tickscope {

std::string machine_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

void reserve_port_alone(SystemHandle socket) {
  const int yes = 1;
  setsockopt(descriptor_of(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

void lengthen_backlog(SystemHandle socket) { listen(descriptor_of(socket), SOMAXCONN); }

}  // namespace tickscope
