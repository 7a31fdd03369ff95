// Decides who may write to the collector: by the Host that they ask for, their page's Origin and their token.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tickscope::collect {

struct Access {
  std::string address = "127.0.0.1";  ///< To listen on.
  std::optional<std::string> token{};
  std::vector<std::string> origins{};
  std::vector<std::string> hosts{};
};

/// Each `check` throws RefusedRequest.
class Gate {
 public:
  /// Throws InputError, naming the flag.
  explicit Gate(Access access);

  const Access& access() const { return access_; }
  /// A page can point a name of its own at this machine, and then counts as having the collector's origin.
  void check_host(const std::string& header) const;
  void check_origin(const std::string& header) const;
  /// One of them must be right, if there is a token at all.
  void check_token(const std::vector<std::string>& offered) const;

 private:
  Access access_;
};

}  // namespace tickscope::collect
