// All that a recorder needs of HTTP. It is a library of its own, so that a game can do without cpp-httplib.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace tickscope::recording {

class HttpClient {
 public:
  struct Answer {
    int status = 0;    ///< 0 if there was no answer.
    std::string body;  ///< Or else why there was none.
  };

  HttpClient() = default;
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;
  virtual ~HttpClient() = default;

  /// `target` is a path with its query, already encoded.
  virtual Answer post(const std::string& target, std::string_view lines) = 0;
  /// Ends a request that another thread has under way.
  virtual void interrupt() = 0;
};

// tickscope_http_client makes a client for an origin such as "http://127.0.0.1:7357".
#if defined(TICKSCOPE_NO_HTTP)
inline void tickscope_http_client(const std::string& /*origin*/, std::unique_ptr<HttpClient>& /*client*/) {}
inline bool has_http_client() { return false; }
#elif defined(_WIN32)
void tickscope_http_client(const std::string& origin, std::unique_ptr<HttpClient>& client);
inline bool has_http_client() { return true; }
#else
/// It is null unless tickscope::http is linked, which asks the linker for it by this name.
extern "C" [[gnu::weak, gnu::visibility("hidden")]] void tickscope_http_client(
    const std::string& origin, std::unique_ptr<HttpClient>& client);
inline bool has_http_client() { return tickscope_http_client != nullptr; }
#endif

}  // namespace tickscope::recording
