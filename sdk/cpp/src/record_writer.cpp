#include "sdk/cpp/src/record_writer.h"

#include <fmt/core.h>

#include "engine/format/json/record_json.h"
#include "engine/platform/output_file.h"
#include "engine/platform/signals.h"

namespace tickscope::recording {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

/// The thread looks for work by itself, since waking it would cost the game a system call at every tick.
constexpr auto look_every = std::chrono::milliseconds(40);
/// So that a game which runs slowly, or stands at a breakpoint, can still be followed.
constexpr auto flush_every = std::chrono::milliseconds(600);
constexpr std::size_t most_spares = 16;

Header header_of(const RecorderOptions& options) {
  const Header header{options.tick_hz, options.units_per_meter, options.y_down, options.policy,
                      "the C++ recorder"};
  located("the options", [&] { read_header(JsonDocument(header_json(header, false)).root()); });
  return header;
}

double lead_in_ms(const Policy& policy) {
  return std::min(std::max(policy.history_ms, policy.max_rewind_ms), 5000.0);
}

std::size_t bytes_of(const TickRecords& records) {
  return 2 * sizeof records + records.frame.states.size() * sizeof(BodyState) +
         records.frame.contacts.size() * sizeof(Contact) + records.notes.size() * 2 * sizeof(Note);
}

/// A new file and not an emptied one, so that a window that shows the last run keeps it.
std::shared_ptr<File> create_afresh(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_regular_file(fs::symlink_status(path, ignored))) fs::remove(path, ignored);
  return File::create(path);
}

}  // namespace

RecordWriter::RecordWriter(fs::path path, const RecorderOptions& options, Problems& problems)
    : path_(std::move(path)),
      header_(header_of(options)),
      keep_ms_(options.keep_seconds * 1000),
      most_queued_bytes_(options.most_queued_bytes),
      wait_for_disk_(options.wait_for_disk),
      problems_(&problems) {
  const Encoding encoding = encoding_for(path_);
  thread_ = std::thread([this, encoding, file = keep_ms_ > 0 ? nullptr : create_afresh(path_)] {
    block_signals_on_this_thread();
    try {
      if (file) file_.emplace(file, encoding, header_, *problems_, true);
    } catch (const std::exception& error) {
      problems_->fail(fmt::format("nothing is recorded: {}", error.what()));
    }
    run();
  });
}

RecordWriter::~RecordWriter() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  work_waits_.notify_one();
  thread_.join();
}

void RecordWriter::save(const TickRecords& latest, const fs::path& path) {
  Item item{latest, bytes_of(latest), path.empty() ? path_ : path};
  const std::scoped_lock lock(mutex_);
  // A game that asks at every tick must not fill the memory, so one save to each file waits at most.
  std::erase_if(queue_, [&](const Item& waiting) {
    if (waiting.save_as == item.save_as) queued_bytes_ -= waiting.bytes;
    return waiting.save_as == item.save_as;
  });
  queued_bytes_ += item.bytes;
  queue_.push_back(std::move(item));
  work_waits_.notify_one();
}

void RecordWriter::hand_over(TickRecords& records, bool last) {
  const Frame& frame = records.frame;
  std::size_t bytes = bytes_of(records);
  if (std::exchange(last_layout_, frame.layout) != frame.layout)
    bytes += frame.states.size() * sizeof(LayoutBody);

  std::unique_lock lock(mutex_);
  const auto fits = [&] { return queued_bytes_ == 0 || queued_bytes_ + bytes <= most_queued_bytes_; };
  if (queued_bytes_ + bytes > most_queued_bytes_ / 4) work_waits_.notify_one();
  if (wait_for_disk_) room_made_.wait(lock, fits);
  if (!fits() && !last) {
    if (std::exchange(dropping_, true)) return;
    problems_->warn("lost",
                    fmt::format("tick {}: writing cannot keep up with the game, so ticks are left out; "
                                "raise most_queued_bytes, or set wait_for_disk",
                                frame.tick));
    queue_.push_back({{{frame.tick, frame.time_ms, frame.own_time, true}}});
    return;
  }
  dropping_ = false;
  queued_bytes_ += bytes;
  queue_.push_back({std::exchange(records, {}), bytes});
  if (spare_.empty()) return;
  records = std::move(spare_.back());
  spare_.pop_back();
}

void RecordWriter::run() {
  auto flushed = Clock::now();
  std::unique_lock lock(mutex_);
  while (!closing_ || !queue_.empty()) {
    if (queue_.empty()) {
      if (Clock::now() - flushed > flush_every) {
        lock.unlock();
        with_file([](CaptureFile& file) { file.flush(); });
        flushed = Clock::now();
        lock.lock();
      } else {
        work_waits_.wait_for(lock, look_every);
      }
      continue;
    }
    Item item = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    take(item);
    item.records.notes.clear();
    item.records.frame.layout.reset();
    lock.lock();
    queued_bytes_ -= item.bytes;
    if (spare_.size() < most_spares) spare_.push_back(std::move(item.records));
    room_made_.notify_one();
  }
  lock.unlock();
  with_file([](CaptureFile& file) { file.finish(); });
}

void RecordWriter::with_file(const std::function<void(CaptureFile&)>& work) {
  try {
    if (file_) work(*file_);
  } catch (const std::exception& error) {
    file_.reset();
    problems_->fail(fmt::format("the recording has stopped: {}", error.what()));
  }
}

void RecordWriter::take(Item& item) {
  if (item.save_as) {
    write_kept(item.records, *item.save_as);
    return;
  }
  if (!(keep_ms_ > 0)) {
    with_file([&](CaptureFile& file) { file.write(item.records); });
    return;
  }
  if (kept_.empty()) first_tick_ = item.records.frame.tick;
  const Frame& newest = kept_.emplace_back(std::move(item.records)).frame;
  // The bound on ticks holds for a clock that stands still.
  const double span_ms = keep_ms_ + lead_in_ms(header_.policy);
  const double most_ticks = 4 * span_ms / header_.tick_ms() + 2;
  while (kept_.size() > 1 && (kept_[1].frame.time_ms <= newest.time_ms - span_ms + 1e-6 ||
                              static_cast<double>(kept_.size()) > most_ticks)) {
    item.records = std::move(kept_.front());
    kept_.pop_front();
  }
}

void RecordWriter::write_kept(const TickRecords& latest, const fs::path& path) {
  try {
    const Encoding encoding = encoding_for(path);
    OutputFile output(path);
    CaptureFile file(output.file(), encoding, header_, *problems_, false);
    // The first frames are there for later shots to rewind into. Their own shots would have no past.
    const bool from_the_start = kept_.empty() || kept_.front().frame.tick == first_tick_;
    for (const TickRecords& records : kept_) {
      const bool leads_in = !from_the_start && records.frame.time_ms < latest.frame.time_ms - keep_ms_ - 1e-6;
      leads_in ? file.write({records.frame}) : file.write(records);
    }
    file.write(latest);
    file.finish();
    output.commit();
  } catch (const std::exception& error) {
    problems_->fail(fmt::format("the flight recording was not saved: {}", error.what()));
  }
}

}  // namespace tickscope::recording
