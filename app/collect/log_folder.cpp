#include "app/collect/log_folder.h"

#include <fmt/core.h>

#include "app/collect/file_name.h"
#include "app/collect/refusal.h"
#include "engine/model/limits.h"
#include "engine/platform/appending.h"
#include "engine/platform/sharing.h"
#include "engine/store/match/open_match.h"

namespace tickscope::collect {
namespace fs = std::filesystem;
namespace {

/// What a file is taken to cost beyond its bytes, so that the limit on disk also bounds their number.
constexpr std::uint64_t file_overhead_bytes = 4096;

[[noreturn]] void refuse_offset(const Batch& batch, std::uint64_t stored) {
  throw RefusedRequest(
      Refused::conflict,
      fmt::format("The batch of {} starts at byte {}, but the collector has only {} bytes of "
                  "that run. Its file was deleted, or the collector has another folder now. "
                  "Start a new recording.",
                  in_quotes(batch.peer), batch.offset, stored));
}

}  // namespace

LogFolder::LogFolder(fs::path folder, Quota quota, Say say)
    : folder_(std::move(folder)), quota_(quota), say_(std::move(say)) {
  open_index();
}

void LogFolder::open_index() {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (!error) error = write_refusal(folder_);
  if (error) fail_on_file(folder_.string(), "write logs in it", error);
  auto index = open_to_append_alone(folder_ / collect_index_name);
  if (!index)
    throw FileError(folder_.string() +
                    ": another collector is writing there; stop it, or choose another folder");
  index_ = std::move(index);
  std::map<std::string, LogKey> owners;  // A deleted file's name may have been taken again.
  for (const CollectEntry& entry : read_collect_index(folder_)) {
    if (!entry.run.empty()) owners[entry.file] = {entry.peer, entry.run};
  }
  logs_.clear();
  for (const auto& [name, key] : owners) {
    if (fs::is_regular_file(fs::symlink_status(folder_ / name, error)))
      logs_[key] = std::make_shared<Log>(key.first, name);
  }
  count_disk();
}

void LogFolder::count_disk() {
  disk_bytes_ = 0;
  for (const auto& [key, log] : logs_) {
    if (const auto bytes = size_now(folder_ / log->name)) disk_bytes_ += *bytes + file_overhead_bytes;
  }
}

void LogFolder::check_room(std::uint64_t bytes) {
  if (disk_bytes_ + bytes > quota_.disk_bytes) count_disk();  // The user may have deleted some.
  if (disk_bytes_ + bytes <= quota_.disk_bytes) return;
  throw RefusedRequest(
      Refused::no_room,
      fmt::format("The collector's folder has reached its limit of {:g} MB. Delete old logs, or "
                  "raise --max-disk-mb.",
                  static_cast<double>(quota_.disk_bytes) / (1 << 20)));
}

std::vector<Member> LogFolder::members_but(const std::string& name) const {
  std::map<std::string, const Log*> collected;
  for (const auto& [key, log] : logs_) collected[log->name] = log.get();
  std::vector<Member> members;
  for (const std::vector<FileNames> runs = runs_in_folder(folder_); const std::string& other : runs.back()) {
    const auto found = collected.find(other);
    try {
      if (other == name || (found == collected.end() && !is_log(folder_ / other))) continue;
      const std::shared_ptr<const File> file = File::open(folder_ / other);
      if (found != collected.end()) {
        const Log& log = *found->second;
        const Peer peer = peer_of_log(file, log.peer).value_or(Peer{log.peer, Role::client});
        members.push_back({{other}, peer, log.activity, has_end_record(*file)});
      } else if (const auto peer = peer_of_log(file, other.substr(0, other.find('.')))) {
        members.push_back({{other, file->size()}, *peer});
      }
    } catch (const std::runtime_error&) {
      continue;  // Someone else's file, which has gone or cannot be read, must not keep a peer out.
    }
  }
  return members;
}

void LogFolder::write_entry(const CollectEntry& entry) {
  const std::uint64_t size = index_->size();
  const bool is_torn = size > 0 && index_->read(size - 1, 1) != "\n";
  index_->append((is_torn ? "\n" : "") + entry.line());
  index_->sync();
}

void LogFolder::note_replaced(Log& log, const CollectEntry& entry) {
  if (entry.replaces.empty()) return;
  log.activity.replaced_another = true;
  std::string names;
  for (const ReplacedLog& replaced : entry.replaces) {
    names += (names.empty() ? "" : ", ") + replaced.file;
    for (const auto& [key, other] : logs_) {
      if (other->name == replaced.file) other->file.reset();
    }
  }
  say_(fmt::format("{} takes the place of {} in the match. Nothing is lost: open the folder with --run {}",
                   log.name, names, runs_in_folder(folder_).size() - 1));
}

std::shared_ptr<LogFolder::Log> LogFolder::begin(const Batch& batch) {
  if (!is_still_at(*index_, folder_ / collect_index_name)) open_index();  // The user has cleared it out.
  check_room(batch.bytes.size() + file_overhead_bytes);
  const Moment now = Moment::clock::now();
  CollectEntry entry{free_file_name(folder_, batch.peer), batch.peer, batch.run};
  const std::optional<Peer> header = peer_in_first_line(batch.bytes, batch.peer);
  const std::vector<Member> members = members_but(entry.file);
  find_replaced(entry, header.value_or(Peer{batch.peer, Role::client}), members, now);
  if (members.size() - entry.replaces.size() >= quota_.peers) {
    throw RefusedRequest(
        Refused::too_many_peers,
        fmt::format(
            "There is no place for {}: the match has reached its limit of {} peers. Collect into another "
            "folder{}.",
            in_quotes(batch.peer), quota_.peers,
            quota_.peers < limits::peers ? ", or raise --max-peers" : ""));
  }
  auto log = std::make_shared<Log>(batch.peer, entry.file);
  log->file = create_to_append(folder_ / entry.file);
  try {
    write_entry(entry);
  } catch (const FileError&) {
    std::error_code ignored;
    fs::remove(folder_ / entry.file, ignored);
    throw;
  }
  log->activity = {now, now};
  log->header_seen = header.has_value();
  std::erase_if(logs_, [&](const auto& other) { return other.second->name == entry.file; });
  logs_[{batch.peer, batch.run}] = log;
  disk_bytes_ += file_overhead_bytes;
  say_(fmt::format("{} is writing {}", in_quotes(batch.peer), (folder_ / entry.file).string()));
  note_replaced(*log, entry);
  return log;
}

std::shared_ptr<LogFolder::Log> LogFolder::find_or_begin(const Batch& batch) {
  const std::scoped_lock lock(mutex_);
  if (closed_) throw RefusedRequest(Refused::stopping, "The collector is stopping.");
  if (const auto found = logs_.find({batch.peer, batch.run}); found != logs_.end()) {
    Log& log = *found->second;
    if (std::error_code ignored; fs::is_regular_file(fs::symlink_status(folder_ / log.name, ignored))) {
      if (!log.sent_to && log.activity.began == Moment::min()) {
        if (runs_in_folder(folder_).back().contains(log.name)) log.file = open_to_append(folder_ / log.name);
        say_(fmt::format("{} carries on with {}", in_quotes(log.peer), (folder_ / log.name).string()));
      }
      log.sent_to = true;
      return found->second;
    }
    logs_.erase(found);
  }
  if (batch.offset > 0) refuse_offset(batch, 0);
  auto log = begin(batch);
  log->sent_to = true;
  return log;
}

/// For a header that came in pieces, so that the log began without a known role.
void LogFolder::take_header(Log& log, const std::string& start) {
  const std::optional<Peer> peer = peer_in_first_line(start, log.peer);
  if (!peer) return;
  CollectEntry entry{log.name, log.peer};
  find_replaced(entry, *peer, members_but(log.name), Moment::clock::now());
  if (entry.replaces.empty()) return;
  entry.brings.push_back(log.name);
  write_entry(entry);
  note_replaced(log, entry);
}

std::uint64_t LogFolder::append(Log& log, const Batch& batch) {
  const std::scoped_lock turn(log.writing);
  std::unique_lock lock(mutex_);
  if (closed_) throw RefusedRequest(Refused::stopping, "The collector is stopping.");
  const fs::path path = folder_ / log.name;
  const auto file = log.file && is_still_at(*log.file, path) ? log.file : open_to_append(path);
  const std::uint64_t stored = file ? file->size() : 0;
  if (!file || batch.offset > stored) refuse_offset(batch, stored);
  lock.unlock();

  const std::string known = file->read(batch.offset, std::min(stored - batch.offset, batch.bytes.size()));
  if (!batch.bytes.starts_with(known)) {
    throw RefusedRequest(
        Refused::conflict,
        fmt::format("The batch of {} differs from what {} already holds after byte {}. Give each "
                    "recording a run of its own, and leave its file alone while it records.",
                    in_quotes(batch.peer), log.name, batch.offset));
  }
  const std::string_view fresh = std::string_view(batch.bytes).substr(known.size());
  if (!fresh.empty()) {
    lock.lock();
    check_room(fresh.size());
    if (!log.header_seen && stored < limits::banner_bytes && fresh.find('\n') != std::string_view::npos) {
      const std::string start = file->read(0, stored);
      if (start.find('\n') == std::string::npos) take_header(log, start + std::string(fresh));
      log.header_seen = true;
    }
    disk_bytes_ += fresh.size();
    log.activity.grew = Moment::clock::now();
    lock.unlock();
    file->append(fresh);
  }
  file->sync();  // Also for bytes that it had: a killed collector may have written them and no more.
  return stored + fresh.size();
}

std::uint64_t LogFolder::store(const Batch& batch) {
  try {
    return append(*find_or_begin(batch), batch);
  } catch (const FileError& error) {
    throw RefusedRequest(Refused::no_room, fmt::format("The collector cannot store the log of {}: {}.",
                                                       in_quotes(batch.peer), error.what()));
  }
}

std::vector<LogSummary> LogFolder::close() {
  std::unique_lock lock(mutex_);
  closed_ = true;
  lock.unlock();
  std::vector<LogSummary> summaries;
  for (const auto& [key, log] : logs_) {
    const std::scoped_lock turn(log->writing);
    if (!log->sent_to || !is_readable(folder_ / log->name)) continue;
    const auto file = File::open(folder_ / log->name);
    summaries.push_back({log->peer, log->name, file->size(), has_end_record(*file)});
  }
  std::ranges::sort(summaries, {},
                    [](const LogSummary& log) { return std::tuple(log.peer, log.file.size(), log.file); });
  return summaries;
}

}  // namespace tickscope::collect
