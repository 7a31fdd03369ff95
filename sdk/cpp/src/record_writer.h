// A recorder's own thread, and the bounded queue that feeds it.
#pragma once

#include <thread>

#include "sdk/cpp/src/flight.h"
#include "sdk/cpp/src/upload.h"
#include "tickscope/recorder.h"

namespace tickscope::recording {

class RecordWriter {
 public:
  /// Throws InputError or FileError if it cannot start.
  RecordWriter(std::filesystem::path path, const RecorderOptions& options, Problems& problems);
  RecordWriter(const RecordWriter&) = delete;
  RecordWriter& operator=(const RecordWriter&) = delete;
  /// Waits until everything is written, but for a collector only as long as the options say.
  ~RecordWriter();

  bool takes_rollbacks() const { return takes_rollbacks_; }
  /// Call before handing over anything that has this id.
  void add_alias(const IdTable::Alias& alias);
  /// Takes the tick, and leaves in its place one whose memory can be used again. The last is never left out.
  /// After a gap, it writes all of `fields` again.
  void hand_over(TickRecords& records, const FieldTable& fields, bool last = false);
  /// Has all the fields written again with the next frame.
  void restate_fields() { fields_in_doubt_ = true; }
  /// Writes the ticks that are kept, and then `latest`, which has not been handed over yet.
  void save(const TickRecords& latest, const std::filesystem::path& path);

 private:
  struct Item {
    TickRecords records;
    std::size_t bytes = 0;
    std::optional<std::filesystem::path> save_as;
  };

  // These three need the lock.
  void enqueue(TickRecords records, std::size_t bytes = 0);
  void leave_out(const TickRecords& records);
  void end_gap(const Frame& next);

  void run();
  void take(Item& item);
  void write_kept(const TickRecords& latest, const std::filesystem::path& path);
  std::unique_ptr<RecordingWriter> writer_to(const std::shared_ptr<Upload>& upload) const;
  /// Runs work on the file, and gives the file up if it fails.
  void with_file(const std::function<void(CaptureFile&)>& work);

  std::filesystem::path path_;
  Header header_;
  std::size_t most_queued_bytes_;
  bool wait_for_disk_;
  std::chrono::duration<double> close_wait_;
  bool takes_rollbacks_;
  Problems* problems_;

  // The game's thread alone uses these.
  LayoutRef last_layout_;
  Tick queued_tick_{};
  bool queued_lost_ = false;
  bool dropping_ = false;
  std::optional<Tick> dropped_rollback_;  ///< The furthest back of those in this gap.
  bool fields_in_doubt_ = false;
  Tick fields_restated_{};

  // The writer's thread alone uses these.
  std::shared_ptr<IdTable> ids_ = std::make_shared<IdTable>();
  std::optional<CaptureFile> file_;
  std::optional<Flight> flight_;

  std::mutex mutex_;
  std::condition_variable work_waits_, room_made_;
  std::deque<Item> queue_;
  std::vector<IdTable::Alias> new_aliases_;
  std::vector<TickRecords> spare_;
  std::shared_ptr<Upload> upload_;  ///< Once the writer's thread runs, only it sets this.
  std::size_t queued_bytes_ = 0;
  bool closing_ = false;
  bool done_ = false;
  std::thread thread_;
};

}  // namespace tickscope::recording
