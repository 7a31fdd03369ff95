// Leaves ticks out of a log, as a recorder does when its collector cannot keep up.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include "engine/format/json/value.h"

namespace tickscope::test {

class CutLog {
 public:
  explicit CutLog(const std::string& text) {
    std::istringstream in(text);
    std::getline(in, header_);
    std::int64_t highest = -1;
    std::size_t start = 0;
    for (std::string line; std::getline(in, line);) {
      const Line& added = lines_.emplace_back(line);
      if (added.tick > highest && added.type != "confirm") {
        highest = added.tick;
        start = lines_.size() - 1;
      }
      if (added.type == "frame" && added.tick == highest && (starts_.empty() || starts_.back() != start))
        starts_.push_back(start);
    }
  }

  /// The gap begins at this share of the log, and lasts at least one tick.
  std::string with_gap(double share, double seconds) const {
    auto start =
        starts_.begin() + 1 + static_cast<std::ptrdiff_t>(share * static_cast<double>(starts_.size() - 3));
    const std::size_t first = *start++;
    const double ticks = seconds * JsonDocument(header_).root().get("tick_hz").number();
    while (start + 1 != starts_.end() &&
           static_cast<double>(lines_[*start].tick - lines_[first].tick) < ticks)
      ++start;

    std::vector<Line> out(lines_.begin(), lines_.begin() + static_cast<std::ptrdiff_t>(first));
    const auto frame = std::ranges::find(std::span(lines_).subspan(first), "frame", &Line::type);
    const auto time = frame->json.root().find("time_ms");
    out.emplace_back(fmt::format(R"({{"type":"frame","tick":{},"lost":true,"bodies":[]{}}})",
                                 lines_[first].tick, time ? ",\"time_ms\":" + time->dump() : ""));
    // What has changed is written after the gap, and again if a rollback undoes that.
    std::int64_t restated = lines_[*start].tick;
    bool due = true;
    for (std::size_t i = *start; i < lines_.size(); ++i) {
      const Line& line = lines_[i];
      if (line.type == "rollback" && line.tick < restated) {
        restated = line.tick + 1;
        due = true;
      }
      if (line.tick >= restated && line.type != "confirm" && std::exchange(due, false))
        restate(World(std::span(lines_).first(i)), restated, out);
      out.push_back(line);
    }
    std::string text = header_ + "\n";
    for (const Line& line : out) text += line.text + "\n";
    return text;
  }

 private:
  struct Line {
    explicit Line(std::string line) : text(std::move(line)) {}

    std::string text;
    JsonDocument json{text};
    std::string type = json.root().get("type").text();
    std::int64_t tick = json.root().get("tick").integer(0, INT32_MAX);
  };

  /// By id, as it is written. The world's fields have none.
  struct World {
    std::map<std::string, const Line*> spawns;
    std::map<std::string, std::string> rows;
    std::map<std::pair<std::string, std::string>, std::string> fields;

    explicit World(std::span<const Line> lines) {
      std::vector<const Line*> standing;
      for (const Line& line : lines) {
        if (line.type == "rollback")
          std::erase_if(standing, [&](const Line* old) { return old->tick > line.tick; });
        standing.push_back(&line);
      }
      for (const Line* line : standing) take(*line);
    }

    void take(const Line& line) {
      const JsonValue json = line.json.root();
      const std::string id = json.find("id") ? json.get("id").dump() : "";
      if (line.type == "spawn") spawns[id] = &line;
      if (line.type == "despawn") {
        spawns.erase(id);
        rows.erase(id);
        std::erase_if(fields, [&](const auto& field) { return field.first.first == id; });
      }
      if (line.type == "frame" && json.find("bodies")) {
        for (const JsonValue row : json.get("bodies").items())
          rows[(row.is_array() ? row[0] : row.get("id")).dump()] = row.dump();
      }
      if (line.type != "fields") return;
      for (const auto& [name, value] : json.get("set").members())
        fields[{id, std::string(name)}] = value.dump();
    }
  };

  static void restate(const World& truth, std::int64_t tick, std::vector<Line>& out) {
    World told(out);
    std::vector<std::string> records;
    for (const auto& [id, spawn] : told.spawns) {
      if (!truth.spawns.contains(id)) records.push_back(R"("type":"despawn","id":)" + id);
    }
    for (const auto& [id, spawn] : truth.spawns) {
      if (told.spawns.contains(id)) continue;
      std::vector<std::string> members;
      for (const auto& [name, value] : spawn->json.root().members()) {
        if (name != "tick") members.push_back(fmt::format(R"("{}":{})", name, value.dump()));
      }
      records.push_back(fmt::format("{}", fmt::join(members, ",")));
    }
    for (const auto& [id, row] : truth.rows) {
      if (truth.spawns.contains(id) && told.rows[id] != row)
        records.push_back(R"("type":"frame","bodies":[)" + row + "]");
    }
    for (const auto& [name, value] : truth.fields) {
      if (told.fields[name] == value) continue;
      records.push_back(fmt::format(R"("type":"fields",{}"set":{{"{}":{}}})",
                                    name.first.empty() ? "" : "\"id\":" + name.first + ",", name.second,
                                    value));
    }
    for (const std::string& record : records)
      out.emplace_back(fmt::format(R"({{"tick":{},{}}})", tick, record));
  }

  std::string header_;
  std::vector<Line> lines_;
  std::vector<std::size_t> starts_;  ///< The first line of each new tick that has a frame.
};

}  // namespace tickscope::test
