#include "app/collect/succession.h"

#include <algorithm>

#include "engine/format/json/value.h"
#include "engine/model/limits.h"
#include "engine/store/open.h"

namespace tickscope::collect {
namespace {

/// The first batches of a match come in any order, and may overtake the last ones of the match before.
bool is_of_next_match(const Member& member, const Member& leaving, Moment now) {
  constexpr auto overtaking = std::chrono::seconds(5);
  const Activity& own = member.activity;
  if (own.began > leaving.activity.grew) return own.replaced_another || !member.ended;
  return own.replaced_another && !member.ended && own.began > now - overtaking;
}

}  // namespace

void find_replaced(CollectEntry& entry, const Peer& newcomer, const std::vector<Member>& members,
                   Moment now) {
  const auto is_rival = [&](const Member& member) {
    return member.peer.name == newcomer.name ||
           (member.peer.role == Role::server && newcomer.role == Role::server);
  };
  const auto leaving = std::ranges::find_if(
      members, [&](const Member& member) { return is_rival(member) && member.peer.role != Role::client; });
  const bool next_match = leaving != members.end();
  for (const Member& member : members) {
    // A server outlasts a peer of the wrong role.
    const bool goes_on =
        !next_match || (member.peer.role == Role::server && leaving->peer.role != Role::server);
    if (is_rival(member) || (!goes_on && !is_of_next_match(member, *leaving, now))) {
      entry.replaces.push_back(member.log);
    } else if (!goes_on) {
      entry.brings.push_back(member.log.file);
    }
  }
}

std::optional<Peer> peer_in_first_line(std::string_view start, const std::string& otherwise) {
  try {
    const JsonDocument line(start.substr(0, start.find('\n')));
    if (line.root().get("type").text() != "header") return std::nullopt;
    const auto peer = line.root().get("version").number() >= 2 ? line.root().find("peer") : std::nullopt;
    if (!peer || peer->is_null()) return Peer{otherwise, Role::server};
    return Peer{peer->get("name").text(), from_name<Role>(peer->get("role").text()).value_or(Role::client)};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<Peer> peer_of_log(const std::shared_ptr<const File>& file, const std::string& otherwise) {
  if (auto peer = peer_in_first_line(file->read(0, 1 << 14), otherwise)) return peer;
  try {
    Warnings ignored;
    Progress progress;
    const auto start = File::part(file, 0, limits::banner_bytes, file->name());
    return open_recording(start, ignored, progress).header().peer.value_or(Peer{otherwise, Role::server});
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

bool has_end_record(const File& file) {
  constexpr std::uint64_t longest = 1024;
  std::string tail = file.read(std::max(file.size(), longest) - longest, longest);
  tail.erase(tail.find_last_not_of("\r\n") + 1);
  try {
    return JsonDocument(tail.substr(tail.rfind('\n') + 1)).root().get("type").text() == "end";
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace tickscope::collect
