#include "engine/format/scene/scene_file.h"

#include "engine/format/json/scene_json.h"
#include "engine/format/jsonl/reader.h"
#include "engine/format/scene/rube.h"
#include "engine/format/text/skim.h"
#include "engine/format/text/text_reader.h"
#include "engine/format/text/unpack.h"
#include "engine/format/tickrec/block.h"

namespace tickscope {
namespace {

constexpr const char* listed_records = "a recording must have one record a line, with no list around them";
constexpr const char* neither =
    R"(not a scene or a recording: a scene is an object with "format": "tickscope-scene", and a recording )"
    "has one record a line";

/// A scene may have a `type` of its own.
bool is_record(JsonValue json) {
  if (!json.is_object() || !json.find("type")) return false;
  const auto format = json.find("format");
  return !format || !format->is_text() || format->text() != "tickscope-scene";
}

/// Parsing takes seven times a file's size in memory, so a large one must first show that it is ours.
void refuse_large_stranger(const std::shared_ptr<const File>& file) {
  constexpr std::uint64_t large = 1 << 20;
  if (file->size() <= large) return;
  TextReader reader(file);
  const Skimmed skimmed = skim_json(reader, [](const JsonKey& key) {
    if (key.in_list) return key.name == "type";
    constexpr std::array scene_keys{"bodies", "body", "stepsPerSecond", "metaworld"};
    return std::ranges::count(scene_keys, key.name) > 0 || (key.name == "type" && key.text == "header") ||
           (key.name == "format" && key.text == "tickscope-scene");
  });
  if (skimmed.is_list) throw InputError(skimmed.found ? listed_records : neither);
  // A fault near the start costs little to find again, and the proper reader names it exactly.
  if (!skimmed.found && reader.bytes_read() > large) throw InputError(neither);
}

}  // namespace

Scene parse_scene(std::string_view text, Warnings& warnings) {
  const JsonDocument document(text, 1);  // A replay's header holds it.
  const JsonValue root = document.root();
  if (is_record(root) && root.find("format")) {
    throw InputError("a recording must have one record a line, and this header is spread over several");
  }
  if (root.is_array() && root.size() > 0 && is_record(root[0])) throw InputError(listed_records);
  if (root.is_object() && (root.find("format") || root.find("bodies")))
    return read_as<Scene>(root, {&warnings});
  if (root.is_object() && (root.find("body") || root.find("stepsPerSecond")))
    return import_rube(root, warnings);
  if (root.is_object() && root.find("metaworld"))
    throw InputError("this is a R.U.B.E. project; export it from the editor as raw JSON");
  throw InputError(neither);
}

Scene read_scene(const std::shared_ptr<const File>& file, Warnings& warnings) {
  if (kind_of(file) != FileKind::scene)
    throw InputError(file->name() + ": this is a recording, and a scene is needed here");
  Warnings found;
  Scene scene = located(file->name(), [&] {
    const Unpacked text = unpack(file, 2 * limits::block_bytes + 1);
    if (!text.damage.empty()) throw InputError(text.damage);
    return parse_scene(TextReader(text.file).rest(), found);
  });
  for (const std::string& warning : found) warnings.push_back(file->name() + ": " + warning);
  return scene;
}

std::string scene_text(const Scene& scene) {
  JsonWriter out(2);
  write(out, scene);
  return out.text() + "\n";
}

FileKind kind_of(const std::shared_ptr<const File>& given) {
  if (tickrec::looks_like_tickrec(*given)) return FileKind::tickrec;
  return located(given->name(), [&] {
    const Unpacked start = unpack(given, 2 * limits::banner_bytes);
    const std::shared_ptr<const File>& file = start.file;
    if (tickrec::looks_like_tickrec(*file)) return FileKind::tickrec;
    if (is_archive(*file)) throw InputError("the file is a zip or tar archive; unpack it first");
    if (has_records(file)) return FileKind::jsonl;
    if (!start.damage.empty()) throw InputError(start.damage);
    refuse_large_stranger(file);
    TextReader reader(file);
    auto line = reader.next_filled_line();
    if (!line) throw InputError("the file is empty");
    const char first = (*line)[line->find_first_not_of(" \t\r")];
    if (first != '{' && first != '[' && first != '/') {
      throw InputError("line " + std::to_string(reader.line_number()) +
                       ": not a scene or a recording: it does not start with JSON or as a .tickrec, and no "
                       "record follows in the first MB");
    }
    while (line && is_comment(*line)) line = reader.next_filled_line();
    if (!line) return FileKind::scene;
    try {
      const JsonDocument document(*line);
      return is_record(document.root()) ? FileKind::jsonl : FileKind::scene;
    } catch (const JsonSyntaxError&) {
      return line->find("\"header\"") != std::string_view::npos ? FileKind::jsonl : FileKind::scene;
    }
  });
}

}  // namespace tickscope
