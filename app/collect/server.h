// The collector's HTTP side. It keeps cpp-httplib's header in one file.
#pragma once

#include <memory>

#include "app/collect/gate.h"
#include "app/collect/log_folder.h"

namespace tickscope::collect {

class Server {
 public:
  /// Takes the port, or any free one for 0. Throws InputError if it cannot.
  Server(Gate gate, int port, std::size_t request_bytes, LogFolder::Say say);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  int port() const;
  /// For recorders. It has the token, if there is one.
  std::string url() const;
  /// Answers requests until `stop`, and then waits for those under way. False if listening failed.
  bool serve(LogFolder& folder);
  /// For another thread than that of `serve`. It does nothing until that has begun.
  void stop();
  std::uint64_t refusals() const;

 private:
  class Http;
  std::unique_ptr<Http> http_;
  bool stopped_ = false;
};

}  // namespace tickscope::collect
