// Opens the files that commands are given, printing warnings and progress on the way.
#pragma once

#include "engine/format/mark_edits.h"
#include "engine/games/catalog.h"
#include "engine/store/recording.h"

namespace tickscope {

/// As it is stored: an inputs-only replay has no frames. It warns of damage, which takes a pass over the
/// file.
Recording load_recording(const std::string& path);
/// As `load_recording`, without that pass.
Recording load_unchecked(const std::shared_ptr<const File>& file);
/// Warns of the ticks that are lost to damage, and returns them.
std::vector<TickRange> check_for_gaps(const Recording& recording);
/// The changes to its marks that the window has saved beside this file.
MarkEdits load_marks_beside(const File& file);
/// An inputs-only replay is simulated first.
Recording load_frames(const std::string& path, const Catalog& games);
Recording load_frames(const Recording& stored, const Catalog& games);
/// A file, or else the name of a bundled scene. The scene is checked against Box2D and its game.
Scene load_scene(const std::string& path_or_name, const Catalog& games);
/// The same, with what `open_unless_bundled` gave for the name, since a pipe opens only once.
Scene load_scene(const std::shared_ptr<const File>& file, const std::string& name, const Catalog& games);
/// The file, or null if there is none and the name is a bundled scene's.
std::shared_ptr<File> open_unless_bundled(const std::string& path_or_name, const Catalog& games);
/// Throws InputError if there is none.
Shot shot_by_id(const Recording& recording, std::int64_t id);
/// Throws InputError, naming the recording's range, for a tick outside it.
Tick checked_tick(const Recording& recording, std::int64_t tick);

}  // namespace tickscope
