#include "engine/store/open.h"

#include <fmt/core.h>

#include "engine/format/jsonl/reader.h"
#include "engine/format/scene/scene_file.h"
#include "engine/format/text/unpack.h"
#include "engine/platform/folders.h"
#include "engine/store/match/match_file.h"

namespace tickscope {

std::shared_ptr<const File> unpacked(const std::shared_ptr<const File>& file, Warnings& warnings,
                                     Progress& progress) {
  if (tickrec::looks_like_tickrec(*file)) return file;
  Unpacked result = unpack(file, UINT64_MAX, &progress);
  if (!result.damage.empty()) {
    warnings.push_back(fmt::format("{}: {}; the last 128 kB or so before that place are left out too",
                                   file->name(), result.damage));
  }
  return std::move(result.file);
}

Recording open_recording(const std::shared_ptr<const File>& file, Warnings& warnings, Progress& progress,
                         std::optional<std::size_t> run) {
  const FileKind kind = kind_of(file);
  if (kind == FileKind::scene) {
    read_scene(file, warnings);  // It may be neither, and then this says why.
    throw InputError(file->name() +
                     ": this is a scene, and a recording is needed here; `tickscope record` makes one");
  }
  std::shared_ptr<const File> binary = unpacked(file, warnings, progress);
  if (kind == FileKind::jsonl) {
    if (std::string warning = temporary_folder().warning; !warning.empty())
      warnings.push_back(std::move(warning));
    const auto write_afresh = [&](const Header& header, IdTableRef ids) {
      const auto copy = File::temporary(file->name());
      binary = copy;
      return make_writer(copy, Encoding::tickrec, header, std::move(ids));
    };
    read_jsonl(std::shared_ptr(binary), write_afresh, warnings, progress, {.run = run});
  } else if (is_match_file(*binary)) {
    throw InputError(file->name() + ": this is a whole match, and one log is needed here");
  } else if (run > 1) {
    throw InputError(fmt::format("{}: there is no run {}; the file holds 1", file->name(), *run));
  }
  Recording recording(binary);
  if (recording.empty()) throw EmptyRecording(file->name() + ": the recording ends before its first frame");
  if (!recording.ending().complete) {
    warnings.push_back(fmt::format("{}: the recording is incomplete; it can be read up to tick {}",
                                   file->name(), recording.ticks().last));
  }
  return recording;
}

}  // namespace tickscope
