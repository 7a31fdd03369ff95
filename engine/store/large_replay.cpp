#include "engine/store/large_replay.h"

#include <fmt/core.h>

#include "engine/store/copy.h"

namespace tickscope {

InputsOnlyMeter::InputsOnlyMeter(RecordingWriter& writer, Encoding encoding, Header header)
    : writer_(&writer) {
  if (!std::exchange(header.has_frames, false)) return;
  try {
    copy_ = File::temporary("an inputs-only copy");
    copy_writer_ = make_writer(copy_, encoding, header);
  } catch (const FileError&) {
    copy_writer_.reset();  // The size is only advice, so the recording goes on without it.
  }
}

void InputsOnlyMeter::measure(const std::function<void()>& work) {
  try {
    if (copy_writer_) work();
  } catch (const FileError&) {
    copy_writer_.reset();
  }
}

void InputsOnlyMeter::write(const Frame& frame) {
  writer_->write(frame);
  measure([&] { copy_writer_->write(frame); });
}

void InputsOnlyMeter::write(const Note& note) {
  writer_->write(note);
  measure([&] { copy_writer_->write(note); });
}

void InputsOnlyMeter::finish(const Ending& ending) {
  writer_->finish(ending);
  measure([&] { copy_writer_->finish(ending); });
}

std::optional<std::uint64_t> InputsOnlyMeter::bytes() const {
  return copy_writer_ ? std::optional(copy_->size()) : std::nullopt;
}

std::optional<std::uint64_t> inputs_only_bytes(const Recording& recording, Encoding encoding,
                                               Progress& progress) {
  if (!recording.header().replayable() || !recording.header().has_frames) return std::nullopt;
  try {
    const auto copy = File::temporary(recording.name());
    write_copy(recording, copy, encoding, {.inputs_only = true}, progress);
    return copy->size();
  } catch (const FileError&) {
    return std::nullopt;
  }
}

std::string size_text(std::uint64_t bytes) {
  const bool mega = bytes >= 999'500;
  const double count = static_cast<double>(bytes) / (mega ? 1e6 : 1e3);
  return fmt::format("{:.{}f} {}", count, count < 9.95 ? 1 : 0, mega ? "MB" : "kB");
}

}  // namespace tickscope
