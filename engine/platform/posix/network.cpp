#include "engine/platform/network.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include "engine/platform/posix/posix.h"

namespace tickscope {

AddressKind kind_of_address(const std::string& text) {
  if (text.find('\0') != std::string::npos) return AddressKind::name;
  if (in_addr four{}; inet_pton(AF_INET, text.c_str(), &four) == 1) {
    if (four.s_addr == INADDR_ANY) return AddressKind::any;
    return ntohl(four.s_addr) >> 24 == IN_LOOPBACKNET ? AddressKind::loopback : AddressKind::other;
  }
  in6_addr six{};
  if (inet_pton(AF_INET6, text.c_str(), &six) != 1) return AddressKind::name;
  if (IN6_IS_ADDR_UNSPECIFIED(&six)) return AddressKind::any;
  return IN6_IS_ADDR_LOOPBACK(&six) ? AddressKind::loopback : AddressKind::other;
}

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
