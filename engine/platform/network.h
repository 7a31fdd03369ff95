// What a server needs to know of addresses, and the settings of its listening socket.
#pragma once

#include "engine/platform/file.h"

namespace tickscope {

enum class AddressKind : std::uint8_t {
  name,  ///< No IP address at all.
  loopback,
  any,  ///< 0.0.0.0 or ::
  other,
};

/// An IPv6 address comes without brackets. No name is looked up.
AddressKind kind_of_address(const std::string& text);
std::string machine_name();

/// Before binding: a restart may take the port at once, but no second server may share it.
void reserve_port_alone(SystemHandle socket);
/// After binding: lets as many connections wait as the system allows.
void lengthen_backlog(SystemHandle socket);

}  // namespace tickscope
