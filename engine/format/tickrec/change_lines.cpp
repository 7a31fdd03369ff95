#include "engine/format/tickrec/change_lines.h"

#include <charconv>
#include <unordered_map>

#include "engine/format/json/record_json.h"
#include "engine/model/limits.h"

namespace tickscope::tickrec {
namespace {

Change parse_change(std::string_view line) {
  auto change = read_change(JsonDocument(line).root());
  if (!change || (change->joint && !change->joint->local_anchors))
    throw InputError("expected a change to the bodies or joints");
  return std::move(*change);
}

/// A spawn as Tickscope writes it, cut into what tells one tile from the next, and the rest.
class SpawnLine {
 public:
  /// False for any other line, and for one that needs the JSON reader.
  bool cut(std::string_view line) {
    rest_ = line;
    shared.clear();
    name_ = written_id_ = {};
    pose_ = {};
    if (!skip(R"({"type":"spawn","tick":)") || !number(tick_) || !skip(R"(,"id":)") || !number(id_))
      return false;
    if (skip(R"(,"name":)") && !text(name_)) return false;
    const std::string_view from_kind = rest_;
    std::string_view kind;
    if (!skip(R"(,"kind":)") || !text(kind)) return false;
    shared = from_kind.substr(0, from_kind.size() - rest_.size());
    if (skip(R"(,"position":[)") &&
        !(real(pose_.position.x) && skip(",") && real(pose_.position.y) && skip("]")))
      return false;
    if (skip(R"(,"angle":)") && !real(pose_.angle)) return false;
    constexpr std::string_view id_key = R"(,"tickscope:id":)";
    if (const std::size_t at = rest_.find(id_key); at != std::string_view::npos) {
      shared += rest_.substr(0, at);
      rest_.remove_prefix(at + id_key.size());
      if (!text(written_id_)) return false;
    }
    shared += rest_;
    return tick_ <= limits::tick;
  }

  /// Whether the JSON reader found the same in the line.
  bool is_of(const BodyDef& body) const {
    return body.id == BodyId{id_} && body.name == name_ && body.written_id == written_id_ &&
           Pose{body.position, body.angle} == pose_;
  }
  Change like(BodyDef body) const {
    body.id = BodyId{id_};
    body.name = name_;
    body.written_id = written_id_;
    body.position = pose_.position;
    body.angle = pose_.angle;
    return {ChangeKind::spawn, Tick{static_cast<std::int64_t>(tick_)}, id_,
            std::make_shared<const BodyDef>(std::move(body))};
  }

  std::string shared;  ///< The same for all bodies of one sort.

 private:
  bool skip(std::string_view start) {
    const bool found = rest_.starts_with(start);
    if (found) rest_.remove_prefix(start.size());
    return found;
  }
  template <class T>
  bool number(T& out) {
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), out);
    rest_.remove_prefix(end - rest_.data());
    return error == std::errc{};
  }
  bool real(float& out) {
    double value = 0;
    const bool found = number(value) && std::abs(value) <= std::numeric_limits<float>::max();
    out = found ? static_cast<float>(value) : 0;
    return found && (out != 0 || !std::signbit(out));
  }
  bool text(std::string_view& out) {
    if (!skip("\"")) return false;
    const auto is_plain = [](char letter) {
      return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
    };
    out = rest_.substr(0, std::ranges::find_if_not(rest_, is_plain) - rest_.begin());
    rest_.remove_prefix(out.size());
    return skip("\"");
  }

  std::string_view rest_;
  std::uint64_t tick_ = 0;
  std::uint32_t id_ = 0;
  std::string_view name_, written_id_;
  Pose pose_;
};

}  // namespace

std::string change_lines(const std::vector<Change>& changes) {
  std::string lines;
  for (const Change& change : changes) lines.append(change_json(change)).push_back('\n');
  return lines;
}

void for_each_change(std::string_view lines, const std::function<void(Change)>& take) {
  // A level is a few sorts of tile many times over, so only the first of each sort is read as JSON.
  constexpr std::size_t most_sorts = 4096;
  constexpr std::size_t longest_sort = 4096;
  std::unordered_map<std::string, BodyRef> sorts;
  SpawnLine spawn;
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, std::min(lines.find('\n'), lines.size() - 1) + 1);
    lines.remove_prefix(line.size());
    const bool is_cut = line.size() <= longest_sort && spawn.cut(line);
    if (const auto sort = is_cut ? sorts.find(spawn.shared) : sorts.end(); sort != sorts.end()) {
      take(spawn.like(*sort->second));
      continue;
    }
    Change change = parse_change(line);
    // The same words may lie elsewhere in a line, as among the game's own fields.
    if (is_cut && sorts.size() < most_sorts && spawn.is_of(*change.body))
      sorts.emplace(spawn.shared, change.body);
    take(std::move(change));
  }
}

}  // namespace tickscope::tickrec
