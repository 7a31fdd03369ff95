// Reads and checks JSON Lines recordings. Messages name the file and the line.
#pragma once

#include <functional>

#include "engine/format/text/text_reader.h"
#include "engine/format/writer.h"
#include "engine/model/progress.h"
#include "tickscope/model/error.h"

namespace tickscope {

using WriterFactory = std::function<std::unique_ptr<RecordingWriter>(const Header&)>;

/// Passes every record to the writer that `make` gives for the header, one tick at a time, and finishes it.
/// With a `growth`, the file may still be growing: whenever it runs out before its `end` record, the writer
/// is flushed and `growth.wait` says whether to look again.
void read_jsonl(const std::shared_ptr<const File>& file, const WriterFactory& make, Warnings& warnings,
                Progress& progress, const Growth& growth = {});

struct InputLine {
  Input input;
  std::size_t line = 0;
};

/// The `input` records of a file, which needs no header. Other records are passed over.
std::vector<InputLine> read_input_lines(const std::shared_ptr<const File>& file, Warnings& warnings);

}  // namespace tickscope
