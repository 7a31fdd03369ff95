// HttpClient, through cpp-httplib.
#include <httplib.h>

#include "sdk/cpp/src/http_client.h"

namespace tickscope::recording {
namespace {

class HttplibClient final : public HttpClient {
 public:
  explicit HttplibClient(const std::string& origin) : client_(origin) {
    client_.set_url_encode(false);
    client_.set_tcp_nodelay(true);
    client_.set_connection_timeout(2);  // `interrupt` has to wait for this.
    client_.set_read_timeout(10);
    client_.set_write_timeout(10);
  }

  Answer post(const std::string& target, std::string_view lines) override {
    const httplib::Result result = client_.Post(target, lines.data(), lines.size(), "application/x-ndjson");
    if (!result) return {0, httplib::to_string(result.error())};
    return {result->status, result->body};
  }
  void interrupt() override { client_.stop(); }

 private:
  httplib::Client client_;
};

}  // namespace

void tickscope_http_client(const std::string& origin, std::unique_ptr<HttpClient>& client) {
  client = std::make_unique<HttplibClient>(origin);
}

}  // namespace tickscope::recording
