#include "app/collect/server.h"

#include <fmt/core.h>
#include <httplib.h>

#include <charconv>
#include <utility>

#include "app/collect/refusal.h"
#include "engine/format/json/value.h"
#include "engine/format/json/writer.h"
#include "engine/model/limits.h"
#include "engine/platform/network.h"
#include "engine/platform/text.h"

namespace tickscope::collect {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* how_to_send =
    "This is a Tickscope collector. Give its URL to a recorder, or POST a log to "
    "/?peer=NAME&run=RUN&offset=N.";

void answer_error(Response& response, int status, const std::string& sentence) {
  response.status = status;
  response.set_content(JsonWriter().begin_object().field("error", sentence).end_object().text(),
                       "application/json");
}

std::vector<std::string> tokens_in(const Request& request) {
  std::vector<std::string> tokens;
  if (request.has_param("token")) tokens.push_back(request.get_param_value("token"));
  const std::string header = request.get_header_value("Authorization");
  if (ascii_lower(header).starts_with("bearer ")) tokens.push_back(header.substr(header.rfind(' ') + 1));
  return tokens;
}

bool has_known_length(const Request& request) {
  return request.has_header("Content-Length") ||
         ascii_lower(request.get_header_value("Transfer-Encoding")) == "chunked";
}

/// A page can send this type only after a preflight, so a form or a no-cors request cannot write.
void check_form_of_body(const Request& request) {
  const std::string type = ascii_lower(request.get_header_value("Content-Type"));
  if (type.substr(0, type.find_first_of("; ")) != "application/x-ndjson") {
    throw RefusedRequest(
        Refused::wrong_type,
        fmt::format("The Content-Type must be application/x-ndjson, and it is {}.", in_quotes(type)));
  }
  if (request.has_header("Content-Encoding") && request.get_header_value("Content-Encoding") != "identity")
    throw RefusedRequest(Refused::wrong_type,
                         "A batch may not be compressed. Send it with no Content-Encoding.");
  if (!has_known_length(request)) throw RefusedRequest(Refused::no_length, "A batch needs a Content-Length.");
}

Batch batch_named_by(const Request& request) {
  const auto refuse = [&](const char* name, const std::string& expected) {
    const std::size_t count = request.get_param_value_count(name);
    const std::string found = count == 1   ? in_quotes(request.get_param_value(name))
                              : count == 0 ? "none"
                                           : "several";
    throw RefusedRequest(Refused::bad_request,
                         fmt::format("The URL's {}= must be {}, and it has {}.", name, expected, found));
  };
  const auto only = [&](const char* name) {
    return request.get_param_value_count(name) == 1 ? request.get_param_value(name) : "";
  };
  Batch batch{only("peer"), only("run")};
  if (batch.peer.empty() || batch.peer.size() > limits::id_bytes)
    refuse("peer", fmt::format("a name of 1 to {} bytes", limits::id_bytes));
  // As the index will give it back after a restart.
  batch.peer = text_read_back(batch.peer);
  if (batch.run.size() < 8 || batch.run.size() > 64 ||
      ascii_lower(batch.run).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos)
    refuse("run", "8 to 64 letters, digits or dashes");
  const std::string offset = only("offset");
  const auto [end, error] = std::from_chars(offset.data(), offset.data() + offset.size(), batch.offset);
  if (error != std::errc{} || end != offset.data() + offset.size()) refuse("offset", "a count of bytes");
  return batch;
}

struct RequestBody {
  std::string bytes;  ///< No more than were to be kept.
  std::uint64_t size = 0;
  bool whole = false;
};

/// It reads on past what it keeps, since a sender that is cut off sees a broken connection and not the
/// reason. The library's own limit would miss a chunked or a compressed body.
RequestBody read_request_body(const Request& request, const httplib::ContentReader& reader,
                              std::size_t keep) {
  constexpr std::uint64_t most_discarded = 128 << 20;
  RequestBody body;
  const auto take = [&](const char* data, std::size_t size) {
    body.size += size;
    if (body.size <= keep) body.bytes.append(data, size);
    return body.size <= keep + most_discarded;
  };
  if (!has_known_length(request)) return body;
  body.whole =
      request.is_multipart_form_data() ? reader([](const auto&) { return true; }, take) : reader(take);
  return body;
}

}  // namespace

class Server::Http {
 public:
  Http(Gate gate, int wanted_port, std::size_t request_bytes, LogFolder::Say say)
      : gate_(std::move(gate)), request_bytes_(request_bytes), say_(std::move(say)) {
    // A connection holds a thread, so each is closed after one request, and there is a thread for every peer.
    // Closing also keeps the unread body of a refused request from being read as another request.
    server.new_task_queue = [] { return new httplib::ThreadPool(2 * limits::peers); };
    server.set_keep_alive_max_count(1).set_keep_alive_timeout(2).set_tcp_nodelay(true);
    server.set_pre_routing_handler([this](const Request& request, Response& response) {
      // The library's regular expressions take stack for each letter of the path.
      if (request.method == "POST" && request.path.size() < 256)
        return httplib::Server::HandlerResponse::Unhandled;
      answer(request, response, [&] { answer_other(request, response); });
      return httplib::Server::HandlerResponse::Handled;
    });
    server.Post(R"([\s\S]*)",
                [this](const Request& request, Response& response, const httplib::ContentReader& reader) {
                  answer(request, response, [&] { answer_batch(request, response, reader); });
                });
    server.set_error_handler(httplib::Server::Handler([](const Request&, Response& response) {
      if (!response.body.empty()) return;
      answer_error(response, response.status,
                   response.status == 414 ? "The URL is too long." : "The request is not well-formed HTTP.");
    }));
    bind(wanted_port);
  }

  std::string url() const {
    const Access& access = gate_.access();
    const bool is_six = access.address.find(':') != std::string::npos;
    const std::string root =
        fmt::format("http://{}:{}/", is_six ? "[" + access.address + "]" : access.address, port);
    return access.token ? httplib::append_query_params(root, {{"token", *access.token}}) : root;
  }

  httplib::Server server;
  int port = 0;
  LogFolder* folder = nullptr;
  std::atomic<std::uint64_t> refusals = 0;

 private:
  void bind(int wanted) {
    const std::string& address = gate_.access().address;
    // The library's own choice, SO_REUSEPORT, would let two collectors each get some of the batches.
    server.set_socket_options([this](socket_t socket) { reserve_port_alone(*(socket_ = socket)); });
    port = wanted == 0                            ? server.bind_to_any_port(address)
           : server.bind_to_port(address, wanted) ? wanted
                                                  : -1;
    const std::error_code error(errno, std::generic_category());
    if (port > 0) return lengthen_backlog(*socket_);  // The library's is 5.
    if (!socket_ || error == std::errc::address_not_available)
      throw InputError(fmt::format("--host: {} is no address of this machine", address));
    if (error == std::errc::address_in_use) {
      throw InputError(
          fmt::format("port {} of {} is in use, perhaps by another collector; choose another with --port",
                      wanted, address));
    }
    throw InputError(fmt::format("cannot listen on port {} of {}: {}", wanted, address, error.message()));
  }

  void answer(const Request& request, Response& response, const std::function<void()>& work) {
    try {
      work();
    } catch (const RefusedRequest& refusal) {
      refuse(request, response, refusal);
    } catch (const std::exception& error) {
      refuse(request, response, {Refused::failed, fmt::format("The collector failed: {}.", error.what())});
    }
  }

  /// A browser hides the reason from a refused page, so the terminal is where its user learns it. Each kind
  /// has a share of the lines, so that a flood of one hides no other.
  void refuse(const Request& request, Response& response, const RefusedRequest& refusal) {
    constexpr std::size_t most_of_a_kind = 16;
    answer_error(response, http_status(refusal.why), refusal.what());
    if (refusal.why == Refused::no_token) response.set_header("WWW-Authenticate", "Bearer");
    if (refusal.why == Refused::wrong_method) response.set_header("Allow", "POST, OPTIONS");
    if (refusal.why == Refused::stopping || request.method == "GET") return;
    ++refusals;
    const std::scoped_lock lock(said_mutex_);
    std::set<std::string>& said = said_[refusal.why];
    if (said.size() < most_of_a_kind && said.insert(refusal.what()).second)
      say_(fmt::format("refused a request from {}: {}", request.remote_addr, refusal.what()));
  }

  void check_sender(const Request& request, Response& response) const {
    response.set_header("Vary", "Origin");
    for (std::size_t i = 0; i < request.get_header_value_count("Origin"); ++i)
      gate_.check_origin(request.get_header_value("Origin", i));
    if (request.has_header("Origin"))
      response.set_header("Access-Control-Allow-Origin", request.get_header_value("Origin"));
    gate_.check_host(request.get_header_value_count("Host") == 1 ? request.get_header_value("Host") : "");
  }

  void answer_other(const Request& request, Response& response) const {
    check_sender(request, response);
    if (request.method != "OPTIONS")
      throw RefusedRequest(request.method == "POST" ? Refused::wrong_path : Refused::wrong_method,
                           how_to_send);
    // A preflight passes without the token, so that the page can read why its batch is refused.
    response.status = 204;
    response.set_header("Access-Control-Allow-Methods", "POST");
    response.set_header("Access-Control-Allow-Headers", "Content-Type, Authorization");
    if (request.has_header("Access-Control-Request-Private-Network"))
      response.set_header("Access-Control-Allow-Private-Network", "true");
  }

  void answer_batch(const Request& request, Response& response, const httplib::ContentReader& reader) const {
    Batch batch;
    try {
      check_sender(request, response);
      gate_.check_token(tokens_in(request));
      if (request.path != "/") throw RefusedRequest(Refused::wrong_path, how_to_send);
      check_form_of_body(request);
      batch = batch_named_by(request);
    } catch (const RefusedRequest&) {
      read_request_body(request, reader, 0);
      throw;
    }
    RequestBody body = read_request_body(request, reader, request_bytes_);
    if (std::max(body.size, request.get_header_value<std::uint64_t>("Content-Length")) > request_bytes_) {
      throw RefusedRequest(
          Refused::too_large,
          fmt::format("The batch of {} is over the limit of {} bytes for one request. Send less at "
                      "a time, or raise --max-request-mb.",
                      in_quotes(batch.peer), request_bytes_));
    }
    if (!body.whole) {
      throw RefusedRequest(
          Refused::cut_short,
          fmt::format("A batch of {} did not arrive whole. Send it again.", in_quotes(batch.peer)));
    }
    batch.bytes = std::move(body.bytes);
    response.set_content(fmt::format(R"({{"stored":{}}})", folder->store(batch)), "application/json");
  }

  Gate gate_;
  std::size_t request_bytes_;
  LogFolder::Say say_;
  std::optional<SystemHandle> socket_;
  std::mutex said_mutex_;
  std::map<Refused, std::set<std::string>> said_;
};

Server::Server(Gate gate, int port, std::size_t request_bytes, LogFolder::Say say)
    : http_(std::make_unique<Http>(std::move(gate), port, request_bytes, std::move(say))) {}

Server::~Server() = default;

int Server::port() const { return http_->port; }

std::string Server::url() const { return http_->url(); }

bool Server::serve(LogFolder& folder) {
  http_->folder = &folder;
  return http_->server.listen_after_bind();
}

void Server::stop() {
  // The library ignores a stop that comes before it runs, and asserts on a second one.
  if (http_->server.is_running() && !std::exchange(stopped_, true)) http_->server.stop();
}

std::uint64_t Server::refusals() const { return http_->refusals; }

}  // namespace tickscope::collect
