#include <fmt/core.h>

#include <cstdlib>
#include <future>

#include "app/collect/server.h"
#include "app/commands/commands.h"
#include "app/console.h"
#include "engine/model/limits.h"
#include "engine/platform/network.h"
#include "engine/platform/signals.h"

namespace tickscope::commands {
namespace {

class Collect final : public Command {
 public:
  About about() const override {
    return {"collect", "Receive logs over HTTP, from browser tabs and other machines",
            "tickscope collect logs --allow-origin https://game.example"};
  }

  void declare(Options& options) override {
    options.text("FOLDER", folder_, "Gets a file for each peer; it is made if need be");
    options.integer("--port", port_, 0, 65535, "The port to listen on (7357); 0 picks a free one");
    options.text("--host", host_,
                 "The address to listen on (127.0.0.1). Any but loopback, such as 0.0.0.0, needs a token");
    options.text("--token", token_,
                 "A secret that senders must give. TICKSCOPE_TOKEN sets it too, and keeps it out of `ps`");
    options.repeated("--allow-origin", access_.origins,
                     "Let pages from this origin write, as those from localhost may; repeat it for more");
    options.repeated("--allow-host", access_.hosts, "Another name by which senders reach this machine");
    options.integer("--max-peers", peers_, 1, limits::peers, "The most peers in the match (128)");
    options.number("--max-request-mb", request_mb_, 0.001, 64, "The largest batch (1)");
    options.number("--max-disk-mb", disk_mb_, 0.001, 1e9,
                   "The most that the collected logs may take (10240)");
    options.json(json_);
  }

  Exit run() override {
    const auto bytes_of = [](double mb) { return static_cast<std::uint64_t>(mb * (1 << 20)); };
    std::atomic<bool> interrupted = false;
    const GracefulStop on_signal([&] { interrupted = true; });
    const collect::Gate gate(chosen_access());
    collect::Server server(gate, static_cast<int>(port_.value_or(7357)), bytes_of(request_mb_.value_or(1)),
                           print_error);
    const collect::Quota quota{static_cast<std::size_t>(peers_.value_or(limits::peers)),
                               bytes_of(disk_mb_.value_or(10240))};
    collect::LogFolder folder(folder_, quota, print_error);
    announce(server, gate.access().address);

    std::future<bool> serving = std::async(std::launch::async, [&] { return server.serve(folder); });
    const auto has_ended = [&] {
      return serving.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
    };
    while (!interrupted && !has_ended()) {
    }
    for (int tries = 0; tries < 20 && !has_ended(); ++tries) server.stop();
    const bool has_stragglers = !has_ended();
    print_summary(folder.close(), server.refusals());
    if (has_stragglers) {
      // A stalled sender can hold its thread for ever. It has been promised nothing, and can write no more.
      std::_Exit(std::fflush(stdout) == 0 ? raw(Exit::fine) : raw(Exit::bad_input));
    }
    if (!serving.get()) throw FileError("the collector's port can take no more connections");
    return Exit::fine;
  }

 private:
  collect::Access chosen_access() const {
    collect::Access access = access_;
    access.address = host_.value_or(access.address);
    access.token = token_;
    if (const char* token = std::getenv("TICKSCOPE_TOKEN"); !token_ && token != nullptr && *token != '\0')
      access.token = token;
    return access;
  }

  void announce(const collect::Server& server, const std::string& address) const {
    if (json_) {
      print_json(JsonWriter()
                     .begin_object()
                     .field("url", server.url())
                     .field("port", server.port())
                     .field("folder", folder_)
                     .end_object());
    } else {
      print_line(server.url());
    }
    if (std::fflush(stdout) != 0) throw FileError("cannot write to standard output");
    print_error(
        fmt::format("give that URL to each recorder, and watch with `tickscope --follow {}`. Ctrl+C stops",
                    folder_.find(' ') != std::string::npos ? '"' + folder_ + '"' : folder_));
    if (kind_of_address(address) == AddressKind::any)
      print_error(fmt::format("on other machines, put this one's address in place of {}", address));
  }

  void print_summary(const std::vector<collect::LogSummary>& logs, std::uint64_t refusals) const {
    std::vector<std::vector<std::string>> rows{{"peer", "file", "bytes", "ended"}};
    std::uint64_t bytes = 0;
    for (const collect::LogSummary& log : logs) {
      rows.push_back({log.peer, log.file, std::to_string(log.bytes), log.ended ? "yes" : "no"});
      bytes += log.bytes;
    }
    std::string total = fmt::format("Collected {} log{} in {}, with {} bytes.", logs.size(),
                                    logs.size() == 1 ? "" : "s", folder_, bytes);
    if (refusals > 0) total += fmt::format(" Refused {} request{}.", refusals, refusals == 1 ? "" : "s");
    if (json_) return print_error(total);
    if (!logs.empty()) print_table(rows);
    print_line(total);
  }

  std::string folder_;
  std::optional<std::int64_t> port_;
  std::optional<std::string> host_;
  std::optional<std::string> token_;
  collect::Access access_;
  std::optional<std::int64_t> peers_;
  std::optional<double> request_mb_;
  std::optional<double> disk_mb_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> collect_logs() { return std::make_unique<Collect>(); }

}  // namespace tickscope::commands
