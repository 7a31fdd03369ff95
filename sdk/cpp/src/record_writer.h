// A recorder's own thread, and the bounded queue that feeds it.
#pragma once

#include <condition_variable>
#include <deque>
#include <thread>

#include "sdk/cpp/src/capture_file.h"
#include "tickscope/recorder.h"

namespace tickscope::recording {

class RecordWriter {
 public:
  /// Throws InputError or FileError if it cannot start.
  RecordWriter(std::filesystem::path path, const RecorderOptions& options, Problems& problems);
  RecordWriter(const RecordWriter&) = delete;
  RecordWriter& operator=(const RecordWriter&) = delete;
  /// Waits until everything is written.
  ~RecordWriter();

  /// Takes the tick, and leaves in its place one whose memory can be used again. The last is never left out.
  void hand_over(TickRecords& records, bool last = false);
  /// Writes the ticks that are kept, and then `latest`, which has not been handed over yet.
  void save(const TickRecords& latest, const std::filesystem::path& path);

 private:
  struct Item {
    TickRecords records;
    std::size_t bytes = 0;
    std::optional<std::filesystem::path> save_as;
  };

  void run();
  void take(Item& item);
  void write_kept(const TickRecords& latest, const std::filesystem::path& path);
  /// Runs work on the file, and gives the file up if it fails.
  void with_file(const std::function<void(CaptureFile&)>& work);

  std::filesystem::path path_;
  Header header_;
  double keep_ms_;
  std::size_t most_queued_bytes_;
  bool wait_for_disk_;
  Problems* problems_;

  // The game's thread alone uses these.
  LayoutRef last_layout_;
  bool dropping_ = false;

  // The writer's thread alone uses these.
  std::optional<CaptureFile> file_;
  std::deque<TickRecords> kept_;
  Tick first_tick_{};

  std::mutex mutex_;
  std::condition_variable work_waits_, room_made_;
  std::deque<Item> queue_;
  std::vector<TickRecords> spare_;
  std::size_t queued_bytes_ = 0;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace tickscope::recording
