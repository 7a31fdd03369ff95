#include "engine/store/match/collected.h"

#include <algorithm>

#include "engine/format/json/value.h"
#include "engine/format/json/writer.h"
#include "engine/platform/file.h"
#include "engine/platform/sharing.h"

namespace tickscope {
namespace fs = std::filesystem;
namespace {

CollectEntry read_collect_entry(JsonValue json) {
  CollectEntry entry{json.get("file").text(), json.get("peer").text(), json.get("run").text()};
  if (fs::path(entry.file).filename() != entry.file || entry.file.starts_with('.'))
    json.expected("the name of a file in the folder");
  for (const JsonValue log : json.get("replaces").items()) {
    entry.replaces.push_back({log.get("file").text()});
    if (!log.get("bytes").is_null()) entry.replaces.back().bytes = log.get("bytes").unsigned_integer();
  }
  for (const JsonValue file : json.get("brings").items()) entry.brings.push_back(file.text());
  return entry;
}

FileNames visible_files_in(const fs::path& folder) {
  FileNames files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    // Hidden files, and those that end in ~, are an editor's or a half-done save's.
    const std::string name = entry->path().filename().string();
    if (std::error_code ignored;
        entry->is_regular_file(ignored) && !name.starts_with('.') && !name.ends_with('~'))
      files.insert(name);
  }
  if (error) fail_on_file(folder.string(), "open", error);
  return files;
}

/// Users delete logs, and their names are then taken again. So an entry counts only if its own file is still
/// there, or was replaced by one that counts. An entry that does not begin a present file loses its `run`.
std::vector<CollectEntry> entries_in_force(std::vector<CollectEntry> entries, const FileNames& files) {
  std::vector<CollectEntry> kept;
  FileNames begun_later;
  FileNames replaced_later;
  std::ranges::reverse(entries);
  for (CollectEntry& entry : entries) {
    const bool present = files.contains(entry.file) && !begun_later.contains(entry.file);
    const bool counts = present || replaced_later.contains(entry.file);
    if (!entry.run.empty()) {
      begun_later.insert(entry.file);
      replaced_later.erase(entry.file);
    }
    if (!counts) continue;
    for (const ReplacedLog& log : entry.replaces) replaced_later.insert(log.file);
    if (!present) entry.run.clear();
    kept.push_back(std::move(entry));
  }
  std::ranges::reverse(kept);
  return kept;
}

}  // namespace

std::string CollectEntry::line() const {
  JsonWriter out;
  out.begin_object().field("file", file).field("peer", peer).field("run", run).key("replaces").begin_array();
  for (const ReplacedLog& log : replaces)
    out.begin_object().field("file", log.file).field("bytes", log.bytes).end_object();
  out.end_array().key("brings").begin_array();
  for (const std::string& name : brings) out.value(name);
  return out.end_array().end_object().text() + "\n";
}

std::vector<CollectEntry> read_collect_index(const fs::path& folder) {
  if (std::error_code ignored; !fs::is_regular_file(folder / collect_index_name, ignored)) return {};
  const auto file = File::open(folder / collect_index_name);
  const std::string text = file->read(0, file->size());
  std::vector<CollectEntry> entries;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    try {
      entries.push_back(read_collect_entry(JsonDocument(text.substr(begin, end - begin)).root()));
    } catch (const InputError&) {
      continue;
    }
  }
  return entries;
}

std::vector<FileNames> runs_in_folder(const fs::path& folder) {
  // The files come first: a log is in the index before it holds a byte.
  FileNames current = visible_files_in(folder);
  const std::vector<CollectEntry> entries = entries_in_force(read_collect_index(folder), current);
  for (const CollectEntry& entry : entries) {
    if (!entry.run.empty()) current.erase(entry.file);
  }
  std::vector<FileNames> runs;
  for (const CollectEntry& entry : entries) {
    FileNames next = current;
    for (const ReplacedLog& log : entry.replaces) {
      if (!log.bytes || log.bytes == size_now(folder / log.file)) next.erase(log.file);
    }
    if (next.size() < current.size()) runs.push_back(current);
    for (const std::string& file : entry.brings) {
      for (FileNames& run : runs) run.erase(file);
    }
    current = std::move(next);
    if (!entry.run.empty()) current.insert(entry.file);
  }
  // A client that begins the next match before its server does leaves a run with nothing of its own.
  std::vector<FileNames> distinct;
  for (FileNames& run : runs) {
    if (distinct.empty() || !std::ranges::includes(distinct.back(), run)) distinct.push_back(std::move(run));
  }
  distinct.push_back(std::move(current));
  return distinct;
}

}  // namespace tickscope
