// Scene files: Tickscope's own, and R.U.B.E.'s.
#pragma once

#include "engine/platform/file.h"
#include "tickscope/model/error.h"
#include "tickscope/model/scene.h"

namespace tickscope {

/// Takes either format. Throws InputError, naming the line or the JSON path.
Scene parse_scene(std::string_view text, Warnings& warnings);
/// As `parse_scene`, with the file's name in every message.
Scene read_scene(const std::shared_ptr<const File>& file, Warnings& warnings);
/// A body or joint a line. Parsing it gives back an equal scene.
std::string scene_text(const Scene& scene);

enum class FileKind : std::uint8_t { tickrec, jsonl, scene };
constexpr auto names_of(FileKind) { return std::array{"tickrec", "jsonl", "scene"}; }

/// Told from the content, which may be compressed. Throws InputError for a file that is empty or is not text
/// or a `.tickrec`.
FileKind kind_of(const std::shared_ptr<const File>& file);

}  // namespace tickscope
