// One end of a message between two processes of a match.
#pragma once

#include "tickscope/model/body.h"

namespace tickscope {

/// A `send` or a `receive`. The two peers, the kind and the key together name the message.
struct Message {
  Tick tick{};
  bool sent = true;
  std::string peer{};  ///< The other end.
  std::string kind{};
  Key key{};
  std::optional<double> time_ms{};
  std::optional<std::uint32_t> bytes{};
  Extra extra{};
  bool operator==(const Message&) const = default;
};

}  // namespace tickscope
