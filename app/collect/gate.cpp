#include "app/collect/gate.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/collect/refusal.h"
#include "engine/platform/network.h"
#include "engine/platform/text.h"
#include "tickscope/model/error.h"

namespace tickscope::collect {
namespace {

bool has_only(std::string_view text, std::string_view allowed) {
  return !text.empty() && text.find_first_not_of(allowed) == std::string_view::npos;
}

constexpr std::string_view host_letters = "abcdefghijklmnopqrstuvwxyz0123456789.-_";

/// Of "name", "name:80" or "[::1]:80", in lower case and without brackets. Empty if it is none of those.
std::string host_without_port(const std::string& authority) {
  std::string host = ascii_lower(authority);
  if (const std::size_t colon = host.rfind(':');
      colon != std::string::npos && has_only(host.substr(colon + 1), "0123456789"))
    host.resize(colon);
  if (!host.starts_with('[') || !host.ends_with(']')) return has_only(host, host_letters) ? host : "";
  host = host.substr(1, host.size() - 2);
  return kind_of_address(host) != AddressKind::name ? host : "";
}

/// Browsers never ask DNS about localhost, or about a name under it.
bool is_loopback_host(const std::string& host) {
  return host == "localhost" || host.ends_with(".localhost") ||
         kind_of_address(host) == AddressKind::loopback;
}

/// Empty if it is not "scheme://host" with an optional port.
std::string host_of_origin(const std::string& origin) {
  const std::size_t end = origin.find("://");
  if (end == std::string::npos || !has_only(origin.substr(0, end), host_letters)) return "";
  return host_without_port(origin.substr(end + 3));
}

/// As a browser sends it.
std::string usual_origin(const std::string& given) {
  std::string origin = ascii_lower(given);
  if (origin == "file://") return origin;  // Electron's.
  if (origin.ends_with('/')) origin.pop_back();
  if (origin != "null" && host_of_origin(origin).empty()) {
    throw InputError(
        fmt::format("--allow-origin: expected one origin with no path, such as https://game.example:8443, or "
                    "null, found {}",
                    in_quotes(given)));
  }
  if ((origin.starts_with("http://") && origin.ends_with(":80")) ||
      (origin.starts_with("https://") && origin.ends_with(":443")))
    origin.resize(origin.rfind(':'));
  return origin;
}

/// The time that it takes does not tell how much of a guess was right.
bool is_same_secret(const std::string& guess, const std::string& secret) {
  volatile std::size_t difference = guess.size() ^ secret.size();
  for (std::size_t i = 0; i < guess.size(); ++i)
    difference = difference | static_cast<unsigned char>(guess[i] ^ secret[i % secret.size()]);
  return difference == 0;
}

}  // namespace

Gate::Gate(Access access) : access_(std::move(access)) {
  std::string& address = access_.address;
  if (kind_of_address(address) == AddressKind::name) {
    const std::string host = host_without_port(address);
    if (host.empty() || (address.find(':') != std::string::npos && !address.ends_with(']'))) {
      throw InputError("--host: expected an address of this machine with no port, such as 0.0.0.0, found " +
                       in_quotes(address));
    }
    address = host == "localhost" ? "127.0.0.1" : host;
  }
  if (!access_.token && kind_of_address(address) != AddressKind::loopback) {
    throw InputError(
        fmt::format("--host {}: other machines could then write here, so it needs a token; set "
                    "TICKSCOPE_TOKEN to a secret, "
                    "or give --token",
                    address));
  }
  // The HTTP library decodes a % in a header, so such a token could not be sent as a Bearer.
  const auto is_plain = [](char c) { return c > ' ' && c <= '~' && c != '%'; };
  if (access_.token && (access_.token->empty() || access_.token->size() > 256 ||
                        !std::ranges::all_of(*access_.token, is_plain)))
    throw InputError(
        "--token or TICKSCOPE_TOKEN: expected 1 to 256 ASCII characters, with no space and no %");
  for (std::string& origin : access_.origins) origin = usual_origin(origin);
  for (std::string& host : access_.hosts) {
    const std::string name = host_without_port(host);
    if (name.empty())
      throw InputError("--allow-host: expected a name, such as devbox.lan, found " + in_quotes(host));
    host = name;
  }
  if (kind_of_address(address) != AddressKind::loopback) {
    const std::string machine = ascii_lower(machine_name());
    access_.hosts.insert(access_.hosts.end(), {address, machine, machine + ".local"});
  }
}

void Gate::check_host(const std::string& header) const {
  const std::string host = host_without_port(header);
  if (host.empty()) {
    throw RefusedRequest(
        Refused::wrong_host,
        fmt::format("The Host header must name this machine, and it is {}.", in_quotes(header)));
  }
  const bool by_address =
      kind_of_address(access_.address) != AddressKind::loopback && kind_of_address(host) != AddressKind::name;
  if (by_address || is_loopback_host(host) || std::ranges::count(access_.hosts, host) > 0) return;
  throw RefusedRequest(
      Refused::wrong_host,
      fmt::format("The collector does not answer to the host {0}. If that is its name, start it "
                  "with --allow-host {0}",
                  host.substr(0, 253)));
}

void Gate::check_origin(const std::string& header) const {
  const std::string origin = ascii_lower(header);
  const std::string host = host_of_origin(origin);
  const bool is_web = origin.starts_with("http://") || origin.starts_with("https://");
  if ((is_web && is_loopback_host(host)) || std::ranges::count(access_.origins, origin) > 0) return;
  if (origin == "null" || origin == "file://") {
    throw RefusedRequest(
        Refused::wrong_origin,
        "A page from a file or a sandboxed frame may not write here. Serve it from localhost, or "
        "let every such page in, on any site, with --allow-origin " +
            origin);
  }
  // Only a well-formed origin is offered as words to paste into a shell.
  if (host.empty())
    throw RefusedRequest(Refused::wrong_origin, fmt::format("{} is no page's Origin.", in_quotes(header)));
  throw RefusedRequest(
      Refused::wrong_origin,
      fmt::format("A page from {0} may not write here. If it is your game, start the collector "
                  "with --allow-origin {0}",
                  origin.substr(0, 300)));
}

void Gate::check_token(const std::vector<std::string>& offered) const {
  const auto is_right = [&](const std::string& guess) { return is_same_secret(guess, *access_.token); };
  if (!access_.token || std::ranges::any_of(offered, is_right)) return;
  throw RefusedRequest(
      Refused::no_token,
      fmt::format("The token is {}. Use the whole URL that the collector printed, with its ?token=",
                  offered.empty() ? "missing" : "wrong"));
}

}  // namespace tickscope::collect
