#include "engine/store/open.h"

#include <fmt/core.h>

#include "engine/format/jsonl/reader.h"
#include "engine/format/scene/scene_file.h"
#include "engine/platform/folders.h"

namespace tickscope {

Recording open_recording(const std::shared_ptr<const File>& file, Warnings& warnings, Progress& progress) {
  std::shared_ptr<const File> binary = file;
  const FileKind kind = kind_of(file);
  if (kind == FileKind::scene) {
    read_scene(file, warnings);  // It may be neither, and then this says why.
    throw InputError(file->name() +
                     ": this is a scene, and a recording is needed here; `tickscope record` makes one");
  }
  if (kind == FileKind::jsonl) {
    if (std::string warning = temporary_folder().warning; !warning.empty())
      warnings.push_back(std::move(warning));
    const auto copy = File::temporary(file->name());
    read_jsonl(
        file, [&](const Header& header) { return make_writer(copy, Encoding::tickrec, header); }, warnings,
        progress);
    binary = copy;
  }
  Recording recording(binary);
  if (recording.empty()) throw InputError(file->name() + ": the recording ends before its first frame");
  if (!recording.ending().complete) {
    warnings.push_back(fmt::format("{}: the recording is incomplete; it can be read up to tick {}",
                                   file->name(), recording.ticks().last));
  }
  return recording;
}

}  // namespace tickscope
