#include "engine/store/marks_file.h"

#include <fmt/core.h>

#include "engine/format/json/record_json.h"
#include "engine/format/text/text_reader.h"
#include "engine/platform/output_file.h"

namespace tickscope {
namespace fs = std::filesystem;
namespace {

constexpr const char* format_name = "tickscope-marks";
constexpr int marks_version = 1;
constexpr std::array lists{std::pair{"added", &MarkEdits::added}, std::pair{"removed", &MarkEdits::removed}};

Mark read_mark(JsonValue json) {
  if (const JsonValue type = json.get("type"); type.text() != "mark") type.expected(R"("mark")");
  return std::get<Mark>(read_note(json));
}

}  // namespace

fs::path MarksFile::path_beside(const fs::path& recording) {
  std::error_code error;
  const fs::path real = fs::is_symlink(recording, error) ? real_path(recording) : recording;
  return real.string() + ".marks";
}

MarksFile::MarksFile(const fs::path& recording) : path_(path_beside(recording)) {
  if (std::error_code error; !fs::is_regular_file(path_, error)) return;
  const auto file = File::open(path_);
  located(path_.string(), [&] {
    const JsonDocument document(TextReader(file).rest());
    const JsonValue root = document.root();
    if (const JsonValue format = root.get("format"); format.text() != format_name)
      format.expected(R"("tickscope-marks")");
    if (const JsonValue version = root.get("version"); version.integer(1, INT32_MAX) > marks_version)
      version.fail(
          fmt::format("this Tickscope reads up to version {}; use a newer Tickscope", marks_version));
    for (const JsonValue json : root.get("runs").items()) {
      const auto digest = parse_hash(json.get("digest").text());
      if (!digest) json.get("digest").expected("sixteen hex digits");
      Run run{{json.get("bytes").unsigned_integer(), *digest}};
      for (const auto& [key, list] : lists)
        std::ranges::transform(json.get(key).items(), std::back_inserter(run.edits.*list), read_mark);
      runs_.push_back(std::move(run));
    }
  });
}

MarkEdits MarksFile::take(const File& recording) {
  MarkEdits edits;
  std::erase_if(runs_, [&](const Run& run) {
    const bool same = run.fingerprint.is_start_of(recording);
    if (same) edits = edits.then(run.edits);
    return same;
  });
  return edits;
}

void MarksFile::put(Fingerprint run, MarkEdits edits) {
  if (!edits.empty()) runs_.push_back({run, std::move(edits)});
}

std::size_t MarksFile::count() const {
  std::size_t count = 0;
  for (const Run& run : runs_) count += run.edits.added.size();
  return count;
}

void MarksFile::save() const {
  if (runs_.empty()) {
    if (std::error_code error; fs::is_regular_file(path_, error) && !fs::remove(path_, error))
      fail_on_file(path_.string(), "remove", error);
    return;
  }
  JsonWriter out(4);
  out.begin_object().field("format", format_name).field("version", marks_version).key("runs").begin_array();
  for (const Run& run : runs_) {
    out.begin_object()
        .field("bytes", run.fingerprint.size)
        .field("digest", hash_text(run.fingerprint.digest));
    for (const auto& [key, list] : lists) {
      out.key(key).begin_array();
      for (const Mark& mark : run.edits.*list) out.verbatim(note_json(mark));
      out.end_array();
    }
    out.end_object();
  }
  write_file(path_, out.end_array().end_object().text() + "\n");
}

MarksBeside marks_beside(const fs::path& path, const File& recording, Warnings& warnings) {
  try {
    MarksFile file(path);
    MarkEdits edits = file.take(recording);
    return {std::move(edits), file.count()};
  } catch (const std::runtime_error& error) {
    warnings.push_back(fmt::format("{}; the marks in it are left out", error.what()));
    return {};
  }
}

}  // namespace tickscope
