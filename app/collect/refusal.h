// Why the collector turns a request away.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "engine/platform/text.h"

namespace tickscope::collect {

enum class Refused : std::uint8_t {
  bad_request,
  no_token,
  wrong_host,
  wrong_origin,
  too_many_peers,
  wrong_path,
  wrong_method,
  cut_short,
  conflict,
  no_length,
  too_large,
  wrong_type,
  failed,
  stopping,
  no_room,
};

/// A recorder tries again after 408, 500 and 503, and stops after any other.
constexpr int http_status(Refused why) {
  switch (why) {
    case Refused::bad_request: return 400;
    case Refused::no_token: return 401;
    case Refused::wrong_host:
    case Refused::wrong_origin:
    case Refused::too_many_peers: return 403;
    case Refused::wrong_path: return 404;
    case Refused::wrong_method: return 405;
    case Refused::cut_short: return 408;
    case Refused::conflict: return 409;
    case Refused::no_length: return 411;
    case Refused::too_large: return 413;
    case Refused::wrong_type: return 415;
    case Refused::stopping: return 503;
    case Refused::no_room: return 507;
    case Refused::failed: break;
  }
  return 500;
}

/// Its message is a sentence for the sender and for the collector's terminal.
class RefusedRequest : public std::runtime_error {
 public:
  RefusedRequest(Refused reason, const std::string& sentence) : std::runtime_error(sentence), why(reason) {}

  Refused why;
};

/// A sender's text in quotes, cut to a length that suits a sentence.
inline std::string in_quotes(const std::string& text) { return '"' + cut_text(text, 80, "...") + '"'; }

}  // namespace tickscope::collect
