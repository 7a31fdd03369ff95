// Finds the chunks of a .tickrec: through its index, or by scanning a file that is cut short or still
// growing.
#pragma once

#include "engine/format/tickrec/block.h"
#include "engine/format/tickrec/chunk.h"

namespace tickscope::tickrec {

/// Throws InputError if the file starts with a version that this build cannot read.
void check_version(const File& file);

/// Copies share the file and may go to other threads.
class Reader {
 public:
  /// Throws InputError if there is no readable header.
  explicit Reader(std::shared_ptr<const File> file);

  /// Takes in the chunks that were appended since. True if there were any.
  bool refresh();

  const File& file() const { return *file_; }
  const Header& header() const { return *header_; }
  const std::vector<IndexEntry>& entries() const { return index_.entries; }
  const Ending& ending() const { return index_.ending; }
  bool finished() const { return finished_; }
  /// Throws InputError if the chunk is damaged.
  Chunk chunk(std::size_t number, bool with_notes = true) const;
  /// The offset of its summary, or 0.
  std::uint64_t summary() const { return index_.summary; }

 private:
  void read_header();
  bool read_index();
  void take_chunk(const Block& block);

  std::shared_ptr<const File> file_;
  std::shared_ptr<const Header> header_;
  Index index_{.ending = {.complete = false}};
  bool finished_ = false;
  std::uint64_t scanned_ = first_block_offset;
  std::uint64_t next_sequence_ = 0;
};

}  // namespace tickscope::tickrec
