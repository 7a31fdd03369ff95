// Where the records of a recording go, in either encoding.
#pragma once

#include "engine/model/header.h"
#include "engine/model/id_table.h"
#include "engine/platform/file.h"
#include "tickscope/model/frame.h"
#include "tickscope/model/note.h"
#include "tickscope/model/scene.h"

namespace tickscope {

struct Ending {
  bool complete = true;  ///< False keeps an incomplete recording incomplete when it is copied.
  Extra extra;
};

/// Give it frames in order of tick, each followed by its notes. Ticks may be left out, and frames may be
/// whole or foreground. A failure to write throws FileError, and leaves what was written before readable.
class RecordingWriter {
 public:
  RecordingWriter() = default;
  RecordingWriter(const RecordingWriter&) = delete;
  RecordingWriter& operator=(const RecordingWriter&) = delete;
  virtual ~RecordingWriter() = default;

  virtual void write(const Frame& frame) = 0;
  virtual void write(const Note& note) = 0;
  /// Hands everything so far to the system. Writers also do so at least once for every second of ticks.
  virtual void flush() = 0;
  virtual void finish(const Ending& ending) = 0;
};

enum class Encoding : std::uint8_t { tickrec, jsonl };

/// Told from the extension. Throws InputError for any other.
Encoding encoding_for(const std::filesystem::path& path);
/// Writes the header at once. If it says that there are no frames, only hashes and inputs are kept. `ids` is
/// needed if any id has an alias, and may grow between writes.
std::unique_ptr<RecordingWriter> make_writer(std::shared_ptr<File> file, Encoding encoding,
                                             const Header& header, IdTableRef ids = nullptr);

}  // namespace tickscope
