// The folder that the collector writes: a file for each run of each peer, which only ever grows.
#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "app/collect/succession.h"

namespace tickscope::collect {

struct Batch {
  std::string peer;
  std::string run;
  std::uint64_t offset = 0;
  std::string bytes{};
};

struct Quota {
  std::size_t peers = 0;
  std::uint64_t disk_bytes = 0;
};

struct LogSummary {
  std::string peer;
  std::string file;
  std::uint64_t bytes = 0;
  bool ended = false;
};

/// A file's size is how much of its log is stored, so a crash can leave no count that disagrees with it.
/// Any thread may call any method.
class LogFolder {
 public:
  using Say = std::function<void(const std::string&)>;

  /// Makes the folder if need be. Throws FileError if it cannot be written, or another collector has it.
  LogFolder(std::filesystem::path folder, Quota quota, Say say);

  /// Returns how many bytes of that log are on disk. Throws RefusedRequest.
  std::uint64_t store(const Batch& batch);
  /// Waits for the batches that are being written, and refuses any more. Gives the logs that were sent to.
  std::vector<LogSummary> close();

 private:
  struct Log {
    Log(std::string peer_name, std::string file_name)
        : peer(std::move(peer_name)), name(std::move(file_name)) {}

    std::string peer;
    std::string name;
    std::mutex writing;  ///< Taken before the folder's mutex, which guards the rest.
    /// Held open while it is part of the match, so that a window does not take it for finished.
    std::shared_ptr<File> file;
    Activity activity;
    bool sent_to = false;
    bool header_seen = false;
  };
  using LogKey = std::pair<std::string, std::string>;  ///< The peer and the run.

  void open_index();
  void count_disk();
  void check_room(std::uint64_t bytes);
  std::vector<Member> members_but(const std::string& name) const;
  void write_entry(const CollectEntry& entry);
  void note_replaced(Log& log, const CollectEntry& entry);
  std::shared_ptr<Log> find_or_begin(const Batch& batch);
  std::shared_ptr<Log> begin(const Batch& batch);
  void take_header(Log& log, const std::string& start);
  std::uint64_t append(Log& log, const Batch& batch);

  std::filesystem::path folder_;
  Quota quota_;
  Say say_;
  std::mutex mutex_;
  std::shared_ptr<File> index_;  ///< Its lock keeps other collectors out.
  std::map<LogKey, std::shared_ptr<Log>> logs_;
  std::uint64_t disk_bytes_ = 0;
  bool closed_ = false;
};

}  // namespace tickscope::collect
