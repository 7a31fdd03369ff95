#include "sdk/cpp/src/upload.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <random>

#include "engine/format/json/value.h"

namespace tickscope::recording {
namespace {

constexpr std::size_t most_request_bytes = 1 << 20;
constexpr auto first_pause = std::chrono::milliseconds(50);
constexpr auto longest_pause = std::chrono::milliseconds(2000);

std::string url_encoded(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const bool plain = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    encoded += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return encoded;
}

/// Takes what stands between a URL's `//` and its path.
bool is_host_and_port(std::string_view text) {
  const bool bracketed = text.starts_with('[');
  const std::size_t end = bracketed ? text.find(']') + 1 : std::min(text.find(':'), text.size());
  if (end == 0 || text.find('@') != std::string_view::npos) return false;
  if (end == text.size()) return true;
  std::uint16_t port = 0;
  const char* last = text.data() + text.size();
  return text[end] == ':' && std::from_chars(text.data() + end + 1, last, port).ptr == last && port != 0;
}

/// Reads one member of the collector's answer. It is empty if something else has answered.
template <class Value, class Read>
std::optional<Value> answered(const std::string& body, const char* key, Read&& read) {
  try {
    return read(JsonDocument(body).root().get(key));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

bool is_collector_url(const std::filesystem::path& path) {
  const std::string text = path.string();
  return text.starts_with("http://") || text.starts_with("https://");
}

Upload::Upload(const std::string& url, const std::string& peer, Problems& problems, Patience patience)
    : name_(url.substr(0, url.find_first_of("?#"))), problems_(&problems), patience_(patience) {
  const std::size_t host = url.find("//") + 2;
  const std::size_t path = std::min(url.find_first_of("/?#", host), url.size());
  if (!has_http_client()) {
    throw InputError(
        name_ +
        ": this program was built without cpp-httplib, so it cannot send to a collector; install "
        "libcpp-httplib-dev and build it again, or write a file");
  }
  if (!is_host_and_port(std::string_view(url).substr(host, path - host)) ||
      std::ranges::any_of(url, [](char c) { return c <= ' ' || c > '~'; }))
    throw InputError(name_ + ": a collector's URL looks like http://127.0.0.1:7357/, with no spaces");
  tickscope_http_client(url.substr(0, path), client_);

  const std::string given = url.substr(path, url.find('#') - path);
  std::random_device random;
  target_ = fmt::format("{}{}{}peer={}&run={:08x}{:08x}{:08x}&offset=", given.starts_with('/') ? "" : "/",
                        given, given.find('?') == std::string::npos ? '?' : '&',
                        url_encoded(peer.empty() ? "game" : peer), random(), random(), random());
}

void Upload::append(std::string_view bytes) {
  unsent_ += bytes;
  send_while(most_request_bytes);
}

std::string Upload::post() {
  const auto [status, body] = client_->post(target_ + std::to_string(stored_),
                                            std::string_view(unsent_).substr(0, most_request_bytes));
  if (status == 0) return "it does not answer";
  if (status == 408 || status == 429 || (status >= 500 && status != 507))
    return fmt::format("it answers with status {}", status);
  if (status != 200) {
    const auto why = answered<std::string>(body, "error", [](JsonValue json) { return json.text(); });
    throw FileError(
        fmt::format("{}: {}", name_, why.value_or(fmt::format("refused with status {}", status))));
  }
  const auto stored =
      answered<std::uint64_t>(body, "stored", [](JsonValue json) { return json.unsigned_integer(); });
  if (!stored || *stored < stored_ || *stored > stored_ + unsent_.size())
    throw FileError(name_ + ": its answer is not that of `tickscope collect`");
  if (*stored == stored_) return "it stores nothing";
  unsent_.erase(0, *stored - stored_);
  stored_ = *stored;
  return "";
}

void Upload::send_while(std::size_t least_bytes) {
  auto pause = std::chrono::milliseconds(0);
  auto progressed = std::chrono::steady_clock::now();
  std::string trouble = "it is too slow";
  while (unsent_.size() >= least_bytes) {
    std::unique_lock lock(mutex_);
    if (woken_.wait_for(lock, pause, [&] { return abandoned_; }) ||
        (patience_ && pause.count() > 0 && std::chrono::steady_clock::now() - progressed > *patience_)) {
      throw FileError(fmt::format("{}: the collector has {} of the log, since {}", name_,
                                  stored_ == 0 ? "none" : fmt::format("only the first {} bytes", stored_),
                                  trouble));
    }
    lock.unlock();
    if (const std::string why = post(); !why.empty()) {
      problems_->warn("collector", fmt::format("{}: waiting for the collector: {}", name_, why));
      trouble = why;
      pause = std::clamp(2 * pause, first_pause, longest_pause);
    } else {
      trouble = "it is too slow";
      pause = {};
      progressed = std::chrono::steady_clock::now();
    }
  }
}

void Upload::abandon() {
  {
    const std::scoped_lock lock(mutex_);
    abandoned_ = true;
  }
  woken_.notify_one();
  client_->interrupt();
}

}  // namespace tickscope::recording
