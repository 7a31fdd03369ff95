// Small captures written out in a test, at 100 Hz so that tick T is at 10 T ms.
#pragma once

#include <fmt/core.h>

#include "engine/analysis/shots/verdict.h"
#include "engine/store/notes.h"
#include "engine/store/open.h"

namespace tickscope::test {

inline Recording opened(const std::shared_ptr<const File>& file) {
  Warnings warnings;
  Progress progress;
  return open_recording(file, warnings, progress);
}

/// Red, body 1, stands at the origin and shoots along x. Records may be added in any order.
class Capture {
 public:
  explicit Capture(std::string header = "") : header_(std::move(header)) { spawn(0, 1, "red", 0, 0); }

  Capture& add(std::int64_t tick, const char* type, const std::string& fields) {
    records_.emplace_back(tick, fmt::format(R"({{"type":"{}","tick":{},{}}})", type, tick, fields));
    return *this;
  }
  /// A box of 0.4 by 0.4, unless `fields` says otherwise.
  Capture& spawn(std::int64_t tick, int id, const std::string& name, double x, double y,
                 const std::string& fields = R"("kind":"dynamic","shapes":[{"box":[0.4,0.4]}])") {
    return add(tick, "spawn",
               fmt::format(R"("id":{},"name":"{}","position":[{},{}],{})", id, name, x, y, fields));
  }
  Capture& put(std::int64_t tick, int id, double x, double y) {
    return add(tick, "frame", fmt::format(R"("bodies":[[{},{},{},0]])", id, x, y));
  }
  /// Moves the body up by 6 cm a tick, so that it crosses the ray at tick `crossing`.
  Capture& walk(int id, double x, int crossing, int first = 0, int last = 100) {
    for (int tick = first; tick <= last; ++tick) put(tick, id, x, 0.06 * (tick - crossing));
    return *this;
  }
  /// The shooter's view is a round trip and 100 ms old.
  Capture& shot(const std::string& fields, std::int64_t tick = 100, double rtt_ms = 100) {
    return add(
        tick, "shot",
        fmt::format(
            R"("id":{},"shooter":1,"origin":[0,0],"direction":[1,0],"range":50,"rtt_ms":{},"interp_ms":100{}{})",
            ++shots_, rtt_ms, fields.empty() ? "" : ",", fields));
  }

  std::string text() const {
    auto records = records_;
    std::ranges::stable_sort(records, {}, [](const auto& record) { return record.first; });
    std::string lines = R"({"type":"header","format":"tickscope","version":1,"tick_hz":100)" +
                        (header_.empty() ? "" : "," + header_) + "}\n";
    for (const auto& record : records) lines += record.second + "\n";
    return lines;
  }
  Recording open() const { return opened(File::holding("capture.jsonl", text())); }
  /// Of a shot that is added to a copy.
  Verdict verdict(const std::string& fields, const std::optional<Policy>& policy = {}) const {
    const Recording recording = Capture(*this).shot(fields).open();
    return judge(recording, Notes::of(recording).shots.back(), policy);
  }

 private:
  std::string header_;
  std::vector<std::pair<std::int64_t, std::string>> records_;
  int shots_ = 0;
};

/// Blue, body 2, crosses the ray 10 m away at 800 ms, which is what a usual shot's client draws.
inline Capture crossing(const std::string& header = "") {
  return Capture(header).spawn(0, 2, "blue", 10, 0).walk(2, 10, 80);
}

/// Ten shots that saw blue on the ray, with round trips of 80 to 260 ms. `error_ms` gives the server's time
/// error from the round trip.
inline Capture ten_shots(const std::function<double(double)>& error_ms, const std::string& header = "") {
  Capture capture = Capture(header).spawn(0, 2, "blue", 10, 0).walk(2, 10, 80, 0, 120);
  for (int rtt_ms = 80; rtt_ms <= 260; rtt_ms += 20) {
    const double error = error_ms(rtt_ms);
    capture.shot(fmt::format(R"("view_ms":800,"client":{{"hit":2}},"server":{{"hit":{},"used_ms":{}}})",
                             std::abs(error) < 33 ? "2" : "null", 800 + error),
                 90 + rtt_ms / 10, rtt_ms);
  }
  return capture;
}

}  // namespace tickscope::test
