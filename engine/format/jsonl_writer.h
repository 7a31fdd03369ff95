// Writes a recording as JSON Lines.
#pragma once

#include "engine/format/pass_order.h"
#include "engine/format/writer.h"

namespace tickscope {

class JsonlWriter final : public RecordingWriter {
 public:
  JsonlWriter(std::shared_ptr<File> file, const Header& header, IdTableRef ids);

  void write(const Frame& frame) override;
  void write(const Note& note) override;
  void flush() override;
  void finish(const Ending& ending) override;

 private:
  /// Refuses one that could not be read again.
  void add_line(std::string_view line, std::string& lines) const;

  std::shared_ptr<File> file_;
  IdTableRef ids_;
  bool has_frames_;
  double tick_hz_;
  std::string pending_;
  PassOrder passes_;
  Frame previous_;
  Tick flushed_{};
};

}  // namespace tickscope
