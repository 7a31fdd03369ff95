#include "engine/timeline/follow.h"

#include <thread>

#include "engine/io/scene_file.h"
#include "engine/jsonl/reader.h"

namespace tickscope {
namespace {

constexpr auto nap = std::chrono::milliseconds(40);

class Follower {
 public:
  Follower(std::filesystem::path path, std::function<void(Recording)> ready, Progress& progress)
      : path_(std::move(path)), ready_(std::move(ready)), progress_(&progress) {}

  /// Empty if the file was replaced before it held a frame.
  std::optional<FollowEnd> run(Warnings& warnings) {
    for (std::error_code error; !std::filesystem::exists(path_, error);) wait();
    if (!std::filesystem::is_regular_file(path_))
      throw InputError(path_.string() + ": only a regular file can be followed");
    file_ = File::open(path_);
    while (!has_a_start() && wait()) {
    }
    if (!replaced_) {
      const FileKind kind = kind_of(file_);
      if (kind == FileKind::scene) throw InputError(file_->name() + ": this is not a recording");
      kind == FileKind::tickrec ? follow_binary() : follow_text(warnings);
    }
    if (announced_) return replaced_ ? FollowEnd::replaced : FollowEnd::finished;
    if (!replaced_) throw InputError(file_->name() + ": the recording ends before its first frame");
    return std::nullopt;
  }

 private:
  /// False once the file is no longer the one that was opened.
  bool wait() {
    progress_->report(0, 1);
    std::this_thread::sleep_for(nap);
    if (!file_) return true;
    const std::uint64_t size = file_->size();
    replaced_ = replaced_ || size < std::exchange(size_, size) || file_->is_superseded(path_);
    return !replaced_;
  }

  /// Whether there is enough to tell what kind of file it is.
  bool has_a_start() const {
    if (tickrec::looks_like_tickrec(*file_))
      return tickrec::find_block(*file_, tickrec::first_block_offset).has_value();
    const std::string start = file_->read(0, 1 << 16);
    return start.find('\n', start.find('}')) != std::string::npos || start.size() == 1 << 16;
  }

  void announce(const Recording& recording) {
    if (!recording.header().has_frames) {
      throw InputError(file_->name() +
                       ": an inputs-only replay has no frames to follow; open it once it ends");
    }
    if (!recording.empty() && !std::exchange(announced_, true)) ready_(recording);
  }

  void follow_binary() {
    Recording recording(file_);
    for (announce(recording); !recording.finished() && wait(); announce(recording)) recording.refresh();
  }

  void follow_text(Warnings& warnings) {
    const auto copy = File::temporary(file_->name());
    const auto announce_copy = [&] {
      if (!announced_ && copy->size() > 0) announce(Recording(copy));
    };
    read_jsonl(
        file_, [&](const Header& header) { return make_writer(copy, Encoding::tickrec, header); }, warnings,
        *progress_,
        [&] {
          announce_copy();
          return wait();
        });
    announce_copy();
  }

  std::filesystem::path path_;
  std::function<void(Recording)> ready_;
  Progress* progress_;
  std::shared_ptr<File> file_;
  std::uint64_t size_ = 0;
  bool replaced_ = false;
  bool announced_ = false;
};

}  // namespace

FollowEnd follow(const std::filesystem::path& path, const std::function<void(Recording)>& ready,
                 Warnings& warnings, Progress& progress) {
  while (true) {
    if (const auto end = Follower(path, ready, progress).run(warnings)) return *end;
  }
}

}  // namespace tickscope
