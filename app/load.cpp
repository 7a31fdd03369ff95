#include "app/load.h"

#include <fmt/core.h>

#include "app/console.h"
#include "engine/analysis/shots/join.h"
#include "engine/format/scene/scene_file.h"
#include "engine/sim/replay.h"
#include "engine/store/marks_file.h"
#include "engine/store/match/open_match.h"

namespace tickscope {
namespace {

template <class Work>
auto with_console(const std::string& label, Work&& work) {
  Warnings warnings;
  auto result = [&] {
    ConsoleProgress progress(label);
    return work(warnings, progress);
  }();
  print_warnings(warnings);
  return result;
}

}  // namespace

void LogFlags::declare(Options& options) {
  options.text("--peer", peer_, "In a match, whose log to take; by default the server's");
  declare_run(options);
}

void LogFlags::declare_run(Options& options) {
  options.integer("--run", run_, 1, INT32_MAX,
                  "In a log that a game started again, which run; by default the last");
}

Match LogFlags::open(const std::string& path) const {
  return with_console("Reading " + path, [&](Warnings& warnings, Progress& progress) {
    return open_match(path, warnings, progress, run());
  });
}

Match LogFlags::open(const std::shared_ptr<const File>& file) const {
  return with_console("Reading " + file->name(), [&](Warnings& warnings, Progress& progress) {
    return open_match(file, warnings, progress, run());
  });
}

Match LogFlags::match(const std::string& path, const Catalog& games) const {
  Match match = unchecked(path, games);
  for (const MatchPeer& peer : match.peers) {
    if (match.peers.size() > 1) check_for_gaps(peer.recording);
  }
  return match;
}

Match LogFlags::unchecked(const std::string& path, const Catalog& games) const {
  Match match = open(path);
  match.peer(peer_);
  if (match.peers.size() == 1) check_for_gaps(match.main().recording);
  match.peers[0].recording = load_frames(match.main().recording, games);
  return match;
}

Recording LogFlags::stored(const std::string& path) const {
  Recording recording = open(path).peer(peer_).recording;
  recording.limit_cache(Recording::cache_bytes);
  check_for_gaps(recording);
  return recording;
}

Recording LogFlags::frames(const std::string& path, const Catalog& games) const {
  return load_frames(stored(path), games);
}

std::vector<TickRange> check_for_gaps(const Recording& recording) {
  return with_console("Checking " + recording.name(), [&](Warnings& warnings, Progress& progress) {
    std::vector<TickRange> gaps = recording.find_gaps(&progress);
    if (!gaps.empty())
      warnings.push_back(fmt::format("{}: {}", recording.name(), explain_gaps(recording, gaps)));
    return gaps;
  });
}

void warn_if_lost(const Recording& recording, Tick tick) {
  if (recording.foreground(tick).lost)
    print_warnings({fmt::format(
        "{}: {} tick {}, so an earlier frame stands in for it", recording.name(),
        recording.has_marked_gap({tick, tick}) ? "the log leaves out" : "the file is damaged at", tick)});
}

MarkEdits load_marks_beside(const Match& match, const MatchPeer& peer) {
  // A match file has one marks file, which is of its default peer.
  const std::string& path =
      &peer == &match.main() && !is_folder(match.name) ? match.name : peer.recording.name();
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return {};
  Warnings warnings;
  MarkEdits edits = marks_beside(path, *File::open(path), warnings).edits;
  print_warnings(warnings);
  return edits;
}

Recording load_frames(const Recording& stored, const Catalog& games) {
  return with_console("Simulating " + stored.name(), [&](Warnings& warnings, Progress& progress) {
    return with_frames(stored, games.factory(), warnings, progress);
  });
}

bool is_match_folder(const std::string& path_or_name, const Catalog& games) {
  if (!is_folder(path_or_name)) return false;
  Warnings ignored;
  return std::ranges::count(games.scenes(), path_or_name, &BundledScene::name) == 0 ||
         !logs_in(path_or_name, ignored).empty();
}

std::shared_ptr<File> open_unless_bundled(const std::string& path_or_name, const Catalog& games) {
  const std::filesystem::path path = path_or_name;
  std::error_code error;
  if (path == "-" || (std::filesystem::exists(path, error) && !is_folder(path))) return File::open(path);
  std::string names;
  for (const BundledScene& bundled : games.scenes()) {
    if (bundled.name == path_or_name) return nullptr;
    names.append(names.empty() ? "" : ", ").append(bundled.name);
  }
  if (path.has_parent_path() || path.has_extension() || std::filesystem::exists(path, error))
    return File::open(path);  // It says why it cannot.
  throw InputError(fmt::format("{}: no such file, and not a bundled scene ({})", path_or_name, names));
}

Scene load_scene(const std::shared_ptr<const File>& file, const std::string& name, const Catalog& games) {
  if (!file) return games.scene(name).value();
  Scene scene = with_console("Reading " + file->name(),
                             [&](Warnings& warnings, Progress&) { return read_scene(file, warnings); });
  located(file->name(), [&] { const Simulation check(scene, games.factory()); });
  return scene;
}

Scene load_scene(const std::string& path_or_name, const Catalog& games) {
  return load_scene(open_unless_bundled(path_or_name, games), path_or_name, games);
}

std::vector<Shot> LogFlags::shots(const Match& match) const {
  ConsoleProgress progress("Reading the shots of " + match.name);
  const MatchPeer& judge = judge_of(match, peer_);
  std::vector<Shot> shots = shots_of(match, judge, progress);
  if (!peer_ && judge.role == Role::client && match.peers.size() > 1)
    print_warnings(
        {fmt::format("{}: it has no server's log, so these are only the shots of {}; --peer picks another's",
                     match.name, judge.name)});
  if (peer_ && peer_ != judge.name)
    std::erase_if(shots, [&](const Shot& shot) { return !shot.join || shot.join->peer != peer_; });
  return shots;
}

const Shot& shot_by_id(std::span<const Shot> shots, const Recording& recording, const std::string& id) {
  const std::optional<std::uint32_t> number = recording.ids().find_typed(id);
  for (const Shot& shot : shots) {
    if (raw(shot.id) == number || std::to_string(raw(shot.id)) == id) return shot;
  }
  throw InputError(
      fmt::format("{}: there is no shot {}; `tickscope shots` lists them", recording.name(), id));
}

BodyId body_by_id(const Recording& recording, const std::string& id) {
  if (const auto number = recording.ids().find_typed(id)) return BodyId{*number};
  throw InputError(fmt::format("{}: there is no body {} at any tick", recording.name(), id));
}

Tick checked_tick(const Recording& recording, std::int64_t tick) {
  const TickRange range = recording.ticks();
  if (!range.contains(Tick{tick}))
    throw InputError(fmt::format("{}: there is no tick {}; the recording runs from {} to {}",
                                 recording.name(), tick, range.first, range.last));
  return Tick{tick};
}

}  // namespace tickscope
