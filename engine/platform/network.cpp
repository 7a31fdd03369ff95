#include "engine/platform/network.h"

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#endif

namespace tickscope {

AddressKind kind_of_address(const std::string& text) {
  if (text.find('\0') != std::string::npos) return AddressKind::name;
  if (in_addr four{}; inet_pton(AF_INET, text.c_str(), &four) == 1) {
    if (four.s_addr == INADDR_ANY) return AddressKind::any;
    return ntohl(four.s_addr) >> 24 == INADDR_LOOPBACK >> 24 ? AddressKind::loopback : AddressKind::other;
  }
  in6_addr six{};
  if (inet_pton(AF_INET6, text.c_str(), &six) != 1) return AddressKind::name;
  if (IN6_IS_ADDR_UNSPECIFIED(&six)) return AddressKind::any;
  return IN6_IS_ADDR_LOOPBACK(&six) ? AddressKind::loopback : AddressKind::other;
}

}  // namespace tickscope
