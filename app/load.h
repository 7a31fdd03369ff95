// Opens the files that commands are given, printing warnings and progress on the way.
#pragma once

#include "app/command.h"
#include "engine/format/mark_edits.h"
#include "engine/store/match/match.h"

namespace tickscope {

/// `--peer` and `--run`, and the loading that goes by them. A path may be a recording, a match as a folder or
/// as one file, or "-" for standard input.
class LogFlags {
 public:
  static constexpr const char* path_help = "A recording, a match (a folder of logs), or - for standard input";

  void declare(Options& options);
  /// Only `--run`, for a command that takes every peer's log.
  void declare_run(Options& options);
  const std::optional<std::string>& peer() const { return peer_; }
  std::optional<std::size_t> run() const { return run_; }

  /// As it is stored: an inputs-only replay has no frames, and nothing is checked for damage.
  Match open(const std::string& path) const;
  Match open(const std::shared_ptr<const File>& file) const;
  /// With frames. It warns of damage, which takes a pass over every log.
  Match match(const std::string& path, const Catalog& games) const;
  /// The same, for one picture: of a match of several logs, it checks none. See `warn_if_lost`.
  Match unchecked(const std::string& path, const Catalog& games) const;
  /// The log that `--peer` picks, as it is stored. It warns of damage.
  Recording stored(const std::string& path) const;
  /// The same with frames: an inputs-only replay is simulated first.
  Recording frames(const std::string& path, const Catalog& games) const;
  /// See `shots_of`. If `--peer` names a client, they are only those that it fired.
  std::vector<Shot> shots(const Match& match) const;

 private:
  std::optional<std::string> peer_;
  std::optional<std::int64_t> run_;
};

/// Warns of the ticks that were left out or are damaged, and returns them.
std::vector<TickRange> check_for_gaps(const Recording& recording);
/// Warns if this frame is lost.
void warn_if_lost(const Recording& recording, Tick tick);
/// The changes to a log's marks that the window has saved beside its file.
MarkEdits load_marks_beside(const Match& match, const MatchPeer& peer);
/// An inputs-only replay is simulated first.
Recording load_frames(const Recording& stored, const Catalog& games);
/// A file, or else the name of a bundled scene. The scene is checked against Box2D and its game.
Scene load_scene(const std::string& path_or_name, const Catalog& games);
/// The same, with what `open_unless_bundled` gave for the name, since a pipe opens only once.
Scene load_scene(const std::shared_ptr<const File>& file, const std::string& name, const Catalog& games);
/// The file, or null if there is none and the name is a bundled scene's.
std::shared_ptr<File> open_unless_bundled(const std::string& path_or_name, const Catalog& games);
/// Whether it is a folder, and not one that only shares its name with a bundled scene.
bool is_match_folder(const std::string& path_or_name, const Catalog& games);

/// Both take an id as a user types it. This one throws InputError if there is no such shot.
const Shot& shot_by_id(std::span<const Shot> shots, const Recording& recording, const std::string& id);
/// Throws InputError if the recording can have no such body.
BodyId body_by_id(const Recording& recording, const std::string& id);
/// Throws InputError, naming the recording's range, for a tick outside it.
Tick checked_tick(const Recording& recording, std::int64_t tick);

}  // namespace tickscope
