// Tells whoever writes a large replay how small it would be without its frames.
#pragma once

#include "engine/store/recording.h"

namespace tickscope {

/// Below this, a file's size troubles no one.
constexpr std::uint64_t large_replay_bytes = 10'000'000;

/// Passes everything on to a replay's writer, and measures an inputs-only copy on the way.
class InputsOnlyMeter final : public RecordingWriter {
 public:
  /// It refers to `writer`.
  InputsOnlyMeter(RecordingWriter& writer, Encoding encoding, Header header);

  void write(const Frame& frame) override;
  void write(const Note& note) override;
  void flush() override { writer_->flush(); }
  void finish(const Ending& ending) override;

  /// Empty if the replay is inputs-only already, or the copy could not be written.
  std::optional<std::uint64_t> bytes() const;

 private:
  void measure(const std::function<void()>& work);

  RecordingWriter* writer_;
  std::shared_ptr<File> copy_;
  std::unique_ptr<RecordingWriter> copy_writer_;
};

/// Measured by writing the copy. Empty unless it is a replay with frames, or if the copy cannot be written.
std::optional<std::uint64_t> inputs_only_bytes(const Recording& recording, Encoding encoding,
                                               Progress& progress);

/// Such as "39 kB" or "87 MB".
std::string size_text(std::uint64_t bytes);

}  // namespace tickscope
