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
  Header header{options.tick_hz, options.units_per_meter, options.y_down, options.policy,
                options.recorded_with};
  if (options.peer.role > PeerRole::peer ||
      (options.peer.name.empty() && options.peer.role != PeerRole::server))
    throw InputError("the options: a peer needs a name, and the role server, client or peer");
  if (!options.peer.name.empty()) {
    header.version = 2;
    header.peer = Peer{options.peer.name, static_cast<Role>(options.peer.role)};
  }
  located("the options", [&] { read_header(JsonDocument(header_json(header, false)).root()); });
  return header;
}

std::size_t bytes_of(const TickRecords& records) {
  std::size_t bytes = 2 * sizeof records + records.frame.states.size() * sizeof(BodyState) +
                      records.frame.contacts.size() * sizeof(Contact) +
                      records.notes.size() * 2 * sizeof(Note);
  for (const Note& note : records.notes) {
    if (const auto* fields = std::get_if<Fields>(&note)) bytes += fields->set.size() * sizeof(NamedField);
    if (const auto* step = std::get_if<InputStep>(&note))
      bytes += step->input.size() + step->state.size() * sizeof(NamedField);
    if (const auto* drawing = std::get_if<Drawing>(&note)) {
      for (const DrawItem& item : drawing->items)
        bytes += sizeof item + item.text.size() + item.points.size() * sizeof(Vec2);
    }
  }
  return bytes;
}

/// If it cannot be made, creating the file says why.
void make_folder_of(const fs::path& path, const Header& header) {
  std::error_code ignored;
  if (header.peer) fs::create_directories(path.parent_path(), ignored);
}

/// A new file and not an emptied one, so that a window that shows the last run keeps it.
std::shared_ptr<File> create_afresh(const fs::path& path, const Header& header) {
  make_folder_of(path, header);
  std::error_code ignored;
  if (fs::is_regular_file(fs::symlink_status(path, ignored))) fs::remove(path, ignored);
  return File::create(path);
}

Encoding encoding_of(const fs::path& path) {
  if (is_collector_url(path)) return Encoding::jsonl;
  const std::string text = path.string();
  if (const std::size_t colon = text.rfind(':');
      colon != std::string::npos && colon + 1 < text.size() &&
      text.find_first_not_of("0123456789/", colon + 1) == std::string::npos)
    throw InputError(text + ": a collector's URL starts with http://");
  return encoding_for(path);
}

}  // namespace

RecordWriter::RecordWriter(fs::path path, const RecorderOptions& options, Problems& problems)
    : path_(std::move(path)),
      header_(header_of(options)),
      most_queued_bytes_(options.most_queued_bytes),
      wait_for_disk_(options.wait_for_disk && !is_collector_url(path_)),
      close_wait_(options.close_wait_seconds > 0 ? std::min(options.close_wait_seconds, 1e6) : 0),
      takes_rollbacks_(encoding_of(path_) == Encoding::jsonl || options.keep_seconds > 0),
      problems_(&problems) {
  if (options.keep_seconds > 0) flight_.emplace(header_, options.keep_seconds * 1000);
  if (is_collector_url(path_))
    upload_ = std::make_shared<Upload>(path_.string(), options.peer.name, problems);
  thread_ = std::thread([this, file = flight_ || upload_ ? nullptr : create_afresh(path_, header_)] {
    block_signals_on_this_thread();
    try {
      if (!flight_) {
        file_.emplace(file ? make_writer(file, encoding_of(path_), header_, ids_) : writer_to(upload_),
                      header_, ids_, *problems_, true);
      }
    } catch (const std::exception& error) {
      problems_->fail(fmt::format("nothing is recorded: {}", error.what()));
    }
    run();
  });
}

RecordWriter::~RecordWriter() {
  std::unique_lock lock(mutex_);
  closing_ = true;
  work_waits_.notify_one();
  for (auto wait = close_wait_; !room_made_.wait_for(lock, wait, [&] { return done_; }); wait = look_every) {
    const std::shared_ptr<Upload> upload = upload_;
    lock.unlock();
    if (upload) upload->abandon();
    lock.lock();
  }
  lock.unlock();
  thread_.join();
}

std::unique_ptr<RecordingWriter> RecordWriter::writer_to(const std::shared_ptr<Upload>& upload) const {
  return std::make_unique<JsonlWriter>(
      upload->name(), [upload](std::string_view lines) { upload->append(lines); }, header_, ids_);
}

void RecordWriter::add_alias(const IdTable::Alias& alias) {
  const std::scoped_lock lock(mutex_);
  new_aliases_.push_back(alias);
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

void RecordWriter::enqueue(TickRecords records, std::size_t bytes) {
  queued_tick_ = records.frame.tick;
  queued_lost_ = records.frame.lost;
  // Going back past the tick at which the fields were written again undoes that too.
  if (records.goes_back && queued_tick_ < fields_restated_) fields_in_doubt_ = true;
  queued_bytes_ += bytes;
  queue_.push_back({std::move(records), bytes});
}

void RecordWriter::leave_out(const TickRecords& records) {
  const Frame& frame = records.frame;
  if (records.goes_back) dropped_rollback_ = std::min(dropped_rollback_.value_or(frame.tick), frame.tick);
  if (std::exchange(dropping_, true)) return;
  problems_->warn(
      "lost", fmt::format("tick {}: {} cannot keep up with the game, so ticks are left out; {}", frame.tick,
                          is_collector_url(path_) ? "the collector" : "writing",
                          is_collector_url(path_) ? "raise most_queued_bytes"
                                                  : "raise most_queued_bytes, or set wait_for_disk"));
  if (!records.goes_back) enqueue({{frame.tick, frame.time_ms, frame.own_time, true}});
}

void RecordWriter::end_gap(const Frame& next) {
  dropping_ = false;
  fields_in_doubt_ = true;
  // The log must not keep a pass that the game undid meanwhile.
  if (const auto back = std::exchange(dropped_rollback_, {}); back && *back < queued_tick_)
    enqueue({.frame = {*back, next.time_ms}, .goes_back = true});
  if (!queued_lost_ && next.tick > queued_tick_ + 1) {
    const double earlier_ms = static_cast<double>(next.tick - queued_tick_ - 1) * header_.tick_ms();
    enqueue(
        {{queued_tick_ + 1, next.own_time ? next.time_ms : next.time_ms - earlier_ms, next.own_time, true}});
  }
}

void RecordWriter::hand_over(TickRecords& records, const FieldTable& fields, bool last) {
  const Frame& frame = records.frame;
  std::size_t bytes = bytes_of(records);
  if (std::exchange(last_layout_, frame.layout) != frame.layout)
    bytes += frame.states.size() * sizeof(LayoutBody);

  std::unique_lock lock(mutex_);
  const auto fits = [&] { return queued_bytes_ == 0 || queued_bytes_ + bytes <= most_queued_bytes_; };
  if (queued_bytes_ + bytes > most_queued_bytes_ / 4) work_waits_.notify_one();
  if (wait_for_disk_) room_made_.wait(lock, fits);
  // Only a frame can end a gap.
  if ((!fits() && !last) || (dropping_ && records.goes_back)) {
    leave_out(records);
    return;
  }
  if (dropping_) end_gap(frame);
  if (!records.goes_back && std::exchange(fields_in_doubt_, false)) {
    bytes -= bytes_of(records);
    fields.restate(frame.tick, records.notes);
    bytes += bytes_of(records);
    fields_restated_ = frame.tick;
  }
  enqueue(std::exchange(records, {}), bytes);
  if (spare_.empty()) return;
  records = std::move(spare_.back());
  spare_.pop_back();
}

void RecordWriter::run() {
  const auto send = [&] {
    if (upload_) upload_->send();
  };
  auto flushed = Clock::now();
  std::unique_lock lock(mutex_);
  while (!closing_ || !queue_.empty()) {
    if (queue_.empty()) {
      if (Clock::now() - flushed > flush_every) {
        lock.unlock();
        with_file([&](CaptureFile& file) {
          file.flush();
          send();
        });
        flushed = Clock::now();
        lock.lock();
      } else {
        work_waits_.wait_for(lock, look_every);
      }
      continue;
    }
    Item item = std::move(queue_.front());
    queue_.pop_front();
    std::vector<IdTable::Alias> aliases = std::exchange(new_aliases_, {});
    lock.unlock();
    for (IdTable::Alias& alias : aliases) ids_->add(std::move(alias));
    take(item);
    item.records.notes.clear();
    item.records.frame.layout.reset();
    lock.lock();
    queued_bytes_ -= item.bytes;
    if (spare_.size() < most_spares) spare_.push_back(std::move(item.records));
    room_made_.notify_one();
  }
  lock.unlock();
  with_file([&](CaptureFile& file) {
    file.finish();
    send();
  });
  lock.lock();
  done_ = true;
  room_made_.notify_one();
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
  } else if (flight_) {
    flight_->keep(item.records);
  } else {
    with_file([&](CaptureFile& file) { file.write(item.records); });
  }
}

void RecordWriter::write_kept(const TickRecords& latest, const fs::path& path) {
  const auto write = [&](std::unique_ptr<RecordingWriter> writer) {
    CaptureFile file(std::move(writer), header_, ids_, *problems_, false);
    flight_->write(latest, file);
    file.finish();
  };
  try {
    if (is_collector_url(path)) {
      // No ticks are kept while it waits, so it must not wait for ever.
      const auto upload = std::make_shared<Upload>(path.string(), header_.peer.value_or(Peer{}).name,
                                                   *problems_, close_wait_);
      std::unique_lock lock(mutex_);
      upload_ = upload;
      lock.unlock();
      write(writer_to(upload));
      upload->send();
      return;
    }
    const Encoding encoding = encoding_for(path);
    make_folder_of(path, header_);
    OutputFile output(path);
    write(make_writer(output.file(), encoding, header_, ids_));
    output.commit();
  } catch (const std::exception& error) {
    problems_->fail(fmt::format("the flight recording was not saved: {}", error.what()));
  }
}

}  // namespace tickscope::recording
