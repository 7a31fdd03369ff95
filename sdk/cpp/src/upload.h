// Sends one log to `tickscope collect`, and tries again until it is stored.
#pragma once

#include <chrono>
#include <condition_variable>
#include <filesystem>
#include <optional>

#include "sdk/cpp/src/http_client.h"
#include "sdk/cpp/src/problems.h"

namespace tickscope::recording {

bool is_collector_url(const std::filesystem::path& path);

/// `append` and `send` wait for the collector, so they are for the writer's thread. They throw FileError if
/// it refuses the log, or if the upload is abandoned.
class Upload {
 public:
  using Patience = std::optional<std::chrono::duration<double>>;

  /// With `patience`, it gives up once nothing has been stored for that long. Throws InputError for a bad
  /// URL.
  Upload(const std::string& url, const std::string& peer, Problems& problems, Patience patience = {});

  /// The URL without its token, for messages.
  const std::string& name() const { return name_; }
  /// Sends only once there is enough for a full request.
  void append(std::string_view bytes);
  void send() { send_while(1); }
  /// For any thread. A request that was just about to start needs a second call.
  void abandon();

 private:
  void send_while(std::size_t least_bytes);
  /// Why nothing was stored, or else empty.
  std::string post();

  std::string name_;
  std::string target_;  ///< Up to the offset's digits.
  std::unique_ptr<HttpClient> client_;
  Problems* problems_;
  Patience patience_;
  std::string unsent_;
  std::uint64_t stored_ = 0;

  std::mutex mutex_;
  std::condition_variable woken_;
  bool abandoned_ = false;
};

}  // namespace tickscope::recording
