#include "engine/store/follow.h"

#include <thread>

#include "engine/format/jsonl/reader.h"
#include "engine/format/scene/scene_file.h"
#include "engine/format/text/unpack.h"
#include "engine/format/tickrec/writer.h"
#include "engine/model/limits.h"
#include "engine/store/match/match_file.h"

namespace tickscope {
namespace {

constexpr auto nap = std::chrono::milliseconds(40);

class Follower {
 public:
  Follower(std::filesystem::path path, const FollowEvents& events, Progress& progress)
      : path_(std::move(path)), events_(&events), progress_(&progress) {}

  /// Empty if the file was replaced before it held a frame.
  std::optional<FollowEnd> run(Warnings& warnings) {
    if (path_ == "-")
      throw InputError("standard input cannot be followed; send it to a file, and follow that");
    for (std::error_code error; !std::filesystem::exists(path_, error);) sleep();
    if (!std::filesystem::is_regular_file(path_))
      throw InputError(path_.string() + ": only a regular file can be followed");
    file_ = File::open(path_);
    version_ = FileVersion::of(*file_);
    events_->grew(version_);
    try {
      read(warnings);
    } catch (const FileGone&) {
      interruption_ = FollowEnd::replaced;
    } catch (const InputError&) {
      if (is_intact()) throw;  // Otherwise the fault is in no record.
    }
    if (announced_) return interruption_.value_or(FollowEnd::finished);
    if (!interruption_) throw InputError(file_->name() + ": the recording ends before its first frame");
    return std::nullopt;
  }

 private:
  void read(Warnings& warnings) {
    while (!has_a_start()) {
      if (!wait() || !is_intact()) return;
    }
    const FileKind kind = kind_of(file_);
    if (kind == FileKind::scene) throw InputError(file_->name() + ": this is not a recording");
    if (is_compressed(file_) || is_match_file(*file_))
      throw InputError(file_->name() + ": this file does not grow, so open it without following it");
    kind == FileKind::tickrec ? follow_binary() : follow_text(warnings);
  }

  void sleep() const {
    progress_->report(0, 1);
    std::this_thread::sleep_for(nap);
  }

  /// For when all of the file has been read. False if no more of this run will come.
  bool wait() {
    if (interruption_) return false;
    sleep();
    // A file that has been put aside is read once more, for its last records.
    if (file_->is_superseded(path_) && std::exchange(superseded_, true)) interruption_ = FollowEnd::replaced;
    return !interruption_;
  }

  /// Whether the file still starts with all that it has been seen to hold. Its size alone would miss a new
  /// run that has already outgrown the old.
  bool is_intact() {
    if (interruption_) return false;
    if (file_->stamp() == version_.stamp) return true;
    const FileVersion now = FileVersion::of(*file_);
    if (version_.fingerprint.is_start_of(*file_)) {
      version_ = now;
      events_->grew(version_);
    } else {
      interruption_ = file_->size() < version_.stamp.size ? FollowEnd::shortened : FollowEnd::replaced;
    }
    return !interruption_;
  }

  /// Whether there is enough to tell what kind of file it is.
  bool has_a_start() const {
    if (tickrec::looks_like_tickrec(*file_))
      return tickrec::find_block(*file_, tickrec::first_block_offset).has_value();
    const std::string start = file_->read(0, limits::banner_bytes);
    // A game may print other things before its header.
    const std::size_t line_end = start.rfind('\n');
    return (line_end != std::string::npos &&
            has_records(File::part(file_, 0, line_end + 1, file_->name()))) ||
           start.size() == limits::banner_bytes || is_whole_file();
  }

  /// Whether it is of a kind that never becomes a log by growing.
  bool is_whole_file() const {
    const std::string start = file_->read(0, 1 << 16);
    return is_compressed(file_) || start.find("tickscope-scene") != std::string::npos;
  }

  void announce(const Recording& recording) {
    if (!recording.header().has_frames) {
      throw InputError(file_->name() +
                       ": an inputs-only replay has no frames to follow; open it once it ends");
    }
    if (!recording.empty() && !std::exchange(announced_, true)) events_->ready(*file_, recording);
  }

  void follow_binary() {
    const auto copy = File::temporary(file_->name());
    std::optional<Recording> recording;
    do {
      if (!copy_new_bytes(*copy)) return;
      if (!recording) recording.emplace(copy);
      recording->refresh();
      announce(*recording);
    } while (!recording->finished() && wait());
  }

  bool copy_new_bytes(File& copy) {
    while (true) {
      progress_->report(0, 1);
      const std::string bytes = file_->read(copy.size(), 1 << 20);
      if (!is_intact()) return false;
      if (bytes.empty()) return true;
      copy.append(bytes);
    }
  }

  void follow_text(Warnings& warnings) {
    std::shared_ptr<File> copy;
    const auto write_afresh = [&](const Header& header, IdTableRef ids) {
      copy = File::temporary(file_->name());
      return std::make_unique<tickrec::Writer>(copy, header, std::move(ids), /*quick=*/true);
    };
    const auto announce_copy = [&] {
      if (!announced_ && copy && copy->size() > 0) announce(Recording(copy));
    };
    const auto announce_and_wait = [&] {
      announce_copy();
      return wait();
    };
    const ReadOptions options{.growth = {announce_and_wait, [&] { return is_intact(); }},
                              .in_use = [&] { return announced_; }};
    if (read_jsonl(file_, write_afresh, warnings, *progress_, options).restarted)
      interruption_ = FollowEnd::replaced;
    announce_copy();
  }

  std::filesystem::path path_;
  const FollowEvents* events_;
  Progress* progress_;
  std::shared_ptr<File> file_;
  FileVersion version_;
  bool superseded_ = false;
  std::optional<FollowEnd> interruption_;
  bool announced_ = false;
};

}  // namespace

FollowEnd follow(const std::filesystem::path& path, const FollowEvents& events, Warnings& warnings,
                 Progress& progress) {
  while (true) {
    if (const auto end = Follower(path, events, progress).run(warnings)) return *end;
  }
}

}  // namespace tickscope
