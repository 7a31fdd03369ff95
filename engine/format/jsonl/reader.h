// Reads and checks JSON Lines recordings. Messages name the file and the line.
#pragma once

#include <functional>

#include "engine/format/text/text_reader.h"
#include "engine/format/writer.h"
#include "engine/model/progress.h"
#include "tickscope/model/error.h"

namespace tickscope {

/// It is called again whenever reading starts afresh, and only the last writer counts.
using WriterFactory = std::function<std::unique_ptr<RecordingWriter>(const Header&, IdTableRef)>;

struct ReadOptions {
  /// Counted from 1, in a file that a game started again and appended to. By default it is the last.
  std::optional<std::size_t> run{};
  /// For a file that may still be growing: whenever it runs out before its `end` record, the writer is
  /// flushed and `growth.wait` says whether to look again.
  Growth growth{};
  /// True once the writer's output is in use, so that reading cannot start afresh. It then ends at a header.
  std::function<bool()> in_use{};
  /// Called between lines, with the latest writer, whenever another block of the file has been read.
  std::function<void(RecordingWriter&)> on_block{};
  bool cut_short = false;  ///< It is known to have lost its end, even if its last line is whole.
};

class NoSuchRun : public InputError {
 public:
  using InputError::InputError;
};
[[noreturn]] void refuse_missing_run(const File& file, std::size_t run, std::size_t runs);

struct LogForm {
  std::size_t runs = 1;    ///< How many headers were met.
  bool plain = true;       ///< It has one run, with nothing but records and comments, in order of tick.
  bool restarted = false;  ///< Reading ended at the header of a later run.
};

/// Passes every record to the writer that `make` gives for the header, one tick at a time, and finishes it.
LogForm read_jsonl(const std::shared_ptr<const File>& file, const WriterFactory& make, Warnings& warnings,
                   Progress& progress, const ReadOptions& options = {});
/// Reads all of it. False also if it cannot be read.
bool is_plain_log(const std::shared_ptr<const File>& file, Progress& progress);
/// Whether a line near the start holds a record, or is meant to.
bool has_records(const std::shared_ptr<const File>& file);
/// Whether one of them is a header of ours, even a wrong one.
bool has_header(const std::shared_ptr<const File>& file);

struct InputLine {
  Input input;
  std::size_t line = 0;
};

/// The `input` records of a file, which needs no header. Other records are passed over.
std::vector<InputLine> read_input_lines(const std::shared_ptr<const File>& file, Warnings& warnings);

}  // namespace tickscope
