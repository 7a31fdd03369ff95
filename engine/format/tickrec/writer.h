// Writes a .tickrec. But for raising the version, it only appends, so the file is readable at every moment.
#pragma once

#include "engine/format/tickrec/block.h"
#include "engine/format/tickrec/chunk.h"

namespace tickscope::tickrec {

class Writer final : public RecordingWriter {
 public:
  /// With `quick`, the file is larger and is written sooner.
  Writer(std::shared_ptr<File> file, const Header& header, IdTableRef ids, bool quick = false);

  void write(const Frame& frame) override;
  void write(const Note& note) override;
  void flush() override;
  void finish(const Ending& ending) override;

 private:
  std::uint64_t add_block(BlockType type, std::string_view payload);
  void add_frames();
  std::uint64_t add_contacts();
  void write_out();

  std::shared_ptr<File> file_;
  IdTableRef ids_;
  bool has_frames_;
  bool quick_;
  bool with_summary_;
  double tick_hz_;
  std::size_t chunk_frames_;
  std::string header_;
  std::string unwritten_;
  std::uint64_t offset_ = 0;
  bool version_raised_ = false;

  Chunk chunk_;
  std::vector<Frame> frames_;
  Frame previous_;  ///< The one before `frames_`.
  std::vector<Message> messages_;
  std::size_t aliases_written_ = 0;
  SummaryWriter summary_;
  LayoutRef layout_ = Frame::empty_layout();
  std::size_t held_bytes_ = 0;
  Index index_;

  Frame base_;
  std::size_t base_bytes_ = 0;
  std::size_t stale_bytes_ = 0;
};

}  // namespace tickscope::tickrec
