// Runs `tickscope collect` for a test, and sends it HTTP as raw bytes.
#pragma once

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

#include "tests/app/cli.h"

namespace tickscope::test {

struct Answer {
  int status = 0;  ///< 0 if there was none.
  std::string head;
  std::string body;

  std::string error() const { return JsonDocument(body).root().get("error").text(); }
  bool has(const std::string& header) const { return contains(head, "\r\n" + header); }
};

class Connection {
 public:
  explicit Connection(int port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    if (socket_ < 0) throw std::runtime_error("there is no socket to be had");
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
    std::ignore = connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { close(socket_); }

  bool send(const std::string& bytes) const {
    return ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
  }
  void stop_sending() const { shutdown(socket_, SHUT_WR); }
  /// Reads until the collector closes the connection.
  Answer answer() const {
    std::string text;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = recv(socket_, buffer.data(), buffer.size(), 0)) > 0;)
      text.append(buffer.data(), count);
    const std::size_t end = text.find("\r\n\r\n");
    if (end == std::string::npos) return {};
    return {std::stoi(text.substr(9, 3)), text.substr(0, end + 2), text.substr(end + 4)};
  }

 private:
  int socket_;
};

struct HttpRequest {
  std::string method = "POST";
  std::string target = "/?peer=red&run=run-00001&offset=0";
  std::string host = "127.0.0.1";
  std::string type = "application/x-ndjson";
  std::string headers{};  ///< Each ends in CRLF.
  std::string body = "{}\n";

  std::string head() const {
    return fmt::format("{} {} HTTP/1.1\r\nHost: {}\r\n{}{}", method, target, host,
                       type.empty() ? "" : "Content-Type: " + type + "\r\n", headers);
  }
  std::string text() const {
    return fmt::format("{}Content-Length: {}\r\n\r\n{}", head(), body.size(), body);
  }
};

inline HttpRequest batch_request(const std::string& peer, const std::string& run, std::size_t offset,
                                 const std::string& bytes) {
  std::string name;
  for (const unsigned char c : peer) name += fmt::format("%{:02X}", c);
  return {.target = fmt::format("/?peer={}&run={:->8}&offset={}", name, run, offset), .body = bytes};
}

/// It collects into "logs" in the given folder, on a free port, with no display.
class Collector {
 public:
  /// `before` is shell words to put in front of the program.
  explicit Collector(const Scratch& folder, const std::string& flags = "", const std::string& before = "") {
    const std::string script =
        fmt::format(R"(cd "$1"; unset DISPLAY TICKSCOPE_TOKEN; {} exec "$0" collect logs --port 0 {} 2>"$2")",
                    before, flags);
    const std::string program = program_under_test();
    const std::string errors = own_ / "errors";
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::runtime_error("there is no pipe to be had");
    child_ = fork();
    if (child_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      dup2(ends[1], STDOUT_FILENO);
      execlp("sh", "sh", "-c", script.c_str(), program.c_str(), folder.path().c_str(), errors.c_str(),
             nullptr);
      _exit(127);
    }
    close(ends[1]);
    output_ = ends[0];
    for (char c = 0; ::read(output_, &c, 1) == 1 && c != '\n';) first_line += c;
    const std::size_t url = first_line.find("http://");
    if (url == std::string::npos) throw std::runtime_error("the collector did not start: " + said());
    port = std::stoi(first_line.substr(first_line.find(':', url + 5) + 1));
  }
  Collector(const Collector&) = delete;
  Collector& operator=(const Collector&) = delete;
  ~Collector() {
    if (child_ != 0) end(SIGKILL);
    close(output_);
  }

  Answer ask_raw(const std::string& bytes) const {
    const Connection connection(port);
    // Like most clients, it looks for no answer if it could not send all of the request.
    return connection.send(bytes) ? connection.answer() : Answer{};
  }
  Answer ask(const HttpRequest& request) const { return ask_raw(request.text()); }
  Answer post(const std::string& peer, const std::string& run, std::size_t offset,
              const std::string& bytes) const {
    return ask(batch_request(peer, run, offset, bytes));
  }
  /// How much is stored, having checked that the batch was taken.
  std::size_t store(const std::string& peer, const std::string& run, std::size_t offset,
                    const std::string& bytes) const {
    const Answer answer = post(peer, run, offset, bytes);
    EXPECT_EQ(answer.status, 200) << answer.body;
    return answer.status == 200 ? JsonDocument(answer.body).root().get("stored").unsigned_integer() : 0;
  }

  std::string said() const { return read_all(own_ / "errors"); }
  /// Its output is what followed the first line.
  Finished end(int signal) {
    kill(child_, signal);
    int status = 0;
    waitpid(std::exchange(child_, 0), &status, 0);
    std::string rest;
    for (char c = 0; ::read(output_, &c, 1) == 1;) rest += c;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), rest, said()};
  }

  std::string first_line;
  int port = 0;

 private:
  Scratch own_;
  pid_t child_ = 0;
  int output_ = -1;
};

inline void expect_refusal(const Answer& answer, int status, const std::string& words) {
  ASSERT_EQ(answer.status, status) << words << "\n" << answer.body;
  EXPECT_TRUE(contains(answer.error(), words)) << answer.body;
}

class CollectCli : public Cli {
 protected:
  /// The names in "logs" but the hidden ones, with a space between them.
  std::string log_names() const {
    std::string names = shell("LC_ALL=C ls logs").out;
    std::ranges::replace(names, '\n', ' ');
    return names.substr(0, names.size() - 1);
  }
};

}  // namespace tickscope::test
