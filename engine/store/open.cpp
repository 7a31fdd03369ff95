#include "engine/store/open.h"

#include <fmt/core.h>

#include "engine/format/jsonl/reader.h"
#include "engine/format/scene/scene_file.h"
#include "engine/format/text/unpack.h"
#include "engine/format/tickrec/writer.h"
#include "engine/platform/folders.h"
#include "engine/store/match/match_file.h"

namespace tickscope {

namespace {

Unpacked unpack_and_warn(const std::shared_ptr<const File>& file, Warnings& warnings, Progress& progress) {
  if (tickrec::looks_like_tickrec(*file)) return {file};
  Unpacked result = located(file->name(), [&] { return unpack(file, UINT64_MAX, &progress); });
  if (!result.damage.empty()) {
    warnings.push_back(fmt::format("{}: {}; the last 128 kB or so before that place are left out too",
                                   file->name(), result.damage));
  }
  return result;
}

}  // namespace

std::shared_ptr<const File> unpacked(const std::shared_ptr<const File>& file, Warnings& warnings,
                                     Progress& progress) {
  return unpack_and_warn(file, warnings, progress).file;
}

Recording open_recording(const std::shared_ptr<const File>& file, Warnings& warnings, Progress& progress,
                         std::optional<std::size_t> run, const OnFirstFrames& on_first_frames) {
  const FileKind kind = kind_of(file);
  if (kind == FileKind::scene) {
    read_scene(file, warnings);  // It may be neither, and then this says why.
    throw InputError(file->name() +
                     ": this is a scene, and a recording is needed here; `tickscope record` makes one");
  }
  const Unpacked whole = unpack_and_warn(file, warnings, progress);
  std::shared_ptr<const File> binary = whole.file;
  std::size_t runs = 1;
  if (kind == FileKind::jsonl) {
    if (std::string warning = temporary_folder().warning; !warning.empty())
      warnings.push_back(std::move(warning));
    bool wanted = false;  // Whether the first frames of this copy are still to be shown.
    const auto write_afresh = [&](const Header& header, IdTableRef ids) {
      const auto copy = File::temporary(file->name());
      binary = copy;
      wanted = on_first_frames && header.has_frames && whole.file->size() >= large_log_bytes;
      return std::make_unique<tickrec::Writer>(copy, header, std::move(ids), /*quick=*/true);
    };
    const auto show_first_frames = [&](RecordingWriter& writer) {
      if (!wanted) return;
      writer.flush();  // A whole chunk of large frames may be a good part of the file.
      Recording start(binary);
      wanted = start.empty();
      if (!wanted) on_first_frames(std::move(start));
    };
    runs = read_jsonl(whole.file, write_afresh, warnings, progress,
                      {.run = run, .on_block = show_first_frames, .cut_short = !whole.damage.empty()})
               .runs;
  } else if (is_match_file(*binary)) {
    throw InputError(file->name() + ": this is a whole match, and one log is needed here");
  } else if (run > 1) {
    refuse_missing_run(*file, *run, 1);
  }
  Recording recording(binary);
  if (recording.empty()) {
    throw EmptyRecording(
        file->name() + ": the recording ends before its first frame" +
        (runs > 1 && !run ? fmt::format(" (it is the last of {} runs, and --run picks another)", runs) : ""));
  }
  if (!recording.ending().complete) {
    warnings.push_back(fmt::format("{}: the recording is incomplete; it can be read up to tick {}",
                                   file->name(), recording.ticks().last));
  }
  return recording;
}

}  // namespace tickscope
