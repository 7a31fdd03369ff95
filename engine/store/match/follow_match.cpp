#include "engine/store/match/follow_match.h"

#include <future>

#include "engine/format/text/unpack.h"
#include "engine/store/follow.h"
#include "engine/store/match/open_match.h"
#include "engine/store/open.h"

namespace tickscope {
namespace fs = std::filesystem;
namespace {

using Steady = std::chrono::steady_clock;

/// Follows one log on a thread of its own, through every run that is written at its path.
class LogFollower {
 public:
  explicit LogFollower(const fs::path& path)
      : thread_(std::async(std::launch::async, [this, path] { run(path); })) {}
  LogFollower(const LogFollower&) = delete;
  LogFollower& operator=(const LogFollower&) = delete;
  ~LogFollower() { progress_.cancel(); }

  /// True if there is more than at the last call.
  bool catch_up(Warnings& warnings) {
    const std::scoped_lock lock(mutex_);
    std::ranges::move(std::exchange(warnings_, {}), std::back_inserter(warnings));
    const bool fresh = fresh_.has_value();
    begun_ = begun_ || fresh;
    if (fresh) recording_ = std::exchange(fresh_, std::nullopt);
    const bool has_ended = std::exchange(seen_ended_, ended_) != ended_;
    return (recording_ && recording_->refresh()) || fresh || has_ended;
  }
  /// True once after each run's start.
  bool has_begun() { return std::exchange(begun_, false); }
  const std::optional<Recording>& recording() const { return recording_; }
  bool has_ended() const { return seen_ended_; }

 private:
  void run(const fs::path& path) {
    const auto ready = [this](const File&, Recording recording) {
      const std::scoped_lock lock(mutex_);
      fresh_ = std::move(recording);
      ended_ = false;
    };
    try {
      while (true) {
        Warnings warnings;
        FileStamp read;
        bool again = false;
        try {
          const std::shared_ptr<const File> file = File::open(path);
          read = file->stamp();
          if (is_compressed(file)) {
            ready(*file, open_recording(file, warnings, progress_));
          } else {
            const auto grew = [&](const FileVersion& version) { read = version.stamp; };
            again = follow(path, {ready, grew}, warnings, progress_) != FollowEnd::finished;
          }
        } catch (const std::runtime_error& error) {
          warnings.emplace_back(error.what());
        }
        report(std::move(warnings), !again);
        while (!again) again = has_changed(path, read);
      }
    } catch (const Cancelled&) {
      return;
    }
  }

  void report(Warnings warnings, bool ended) {
    const std::scoped_lock lock(mutex_);
    std::ranges::move(warnings, std::back_inserter(warnings_));
    ended_ = ended;
  }

  bool has_changed(const fs::path& path, const FileStamp& read) {
    for (int i = 0; i < 10; ++i) {
      progress_.report(0, 1);
      std::this_thread::sleep_for(std::chrono::milliseconds(40));
    }
    try {
      return File::open(path)->stamp() != read;
    } catch (const FileError&) {
      return false;
    }
  }

  std::mutex mutex_;
  std::optional<Recording> fresh_;
  Warnings warnings_;
  bool ended_ = false;
  std::optional<Recording> recording_;
  bool seen_ended_ = false;
  bool begun_ = false;
  Progress progress_;
  std::future<void> thread_;  ///< Last, so that it is waited for while the rest is still there.
};

}  // namespace

void follow_match(const fs::path& folder,
                  const std::function<void(std::optional<Match>, Warnings, bool)>& changed,
                  Progress& progress) {
  std::map<fs::path, LogFollower> followers;
  std::set<std::string> said;
  Steady::time_point next_look;
  Steady::time_point next_join;
  bool stale = false;
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(40))) {
    progress.report(0, 1);
    Warnings warnings;
    Warnings early;  // What is only so for now, such as a file with no header yet or a log that is missing.
    if (Steady::now() >= next_look && is_folder(folder)) {
      next_look = Steady::now() + std::chrono::milliseconds(250);
      try {
        const FileNames current = runs_in_folder(folder).back();
        for (const fs::path& path : logs_among(folder, current, early)) followers.try_emplace(path, path);
        const auto is_replaced = [&](const auto& entry) {
          std::error_code error;
          return !current.contains(entry.first.filename().string()) && fs::exists(entry.first, error);
        };
        stale = std::erase_if(followers, is_replaced) > 0 || stale;
      } catch (const FileError&) {
        continue;  // A file went while the folder was being read.
      }
    }
    bool begun = false;
    for (auto& [path, follower] : followers) {
      stale = follower.catch_up(warnings) || stale;
      begun = follower.has_begun() || begun;
    }
    // A log that was deleted stays on view until another begins, which is then of the next match.
    if (begun) {
      std::erase_if(followers, [](const auto& entry) {
        std::error_code error;
        return !fs::exists(entry.first, error) && !error;
      });
    }
    const bool ended =
        std::ranges::all_of(followers, [](const auto& entry) { return entry.second.has_ended(); });

    std::optional<Match> match;
    if (const Steady::time_point start = Steady::now(); stale && start >= next_join) {
      stale = false;
      std::vector<Recording> logs;
      for (const auto& [path, follower] : followers) {
        if (follower.recording()) logs.push_back(*follower.recording());
      }
      try {
        if (!logs.empty())
          match = join_folder(folder.string(), logs, ended ? warnings : early, progress, !ended);
      } catch (const InputError& error) {
        warnings.emplace_back(error.what());
      }
      // Joining takes longer as the logs grow. It gets at most a quarter of one core.
      next_join = Steady::now() +
                  std::max<Steady::duration>(3 * (Steady::now() - start), std::chrono::milliseconds(200));
    }
    std::erase_if(warnings, [&](const std::string& warning) { return !said.insert(warning).second; });
    if (match || !warnings.empty()) changed(std::move(match), std::move(warnings), ended);
  }
}

}  // namespace tickscope
