// Writes a recording as JSON Lines.
#pragma once

#include <functional>

#include "engine/format/pass_order.h"
#include "engine/format/writer.h"

namespace tickscope {

class JsonlWriter final : public RecordingWriter {
 public:
  JsonlWriter(const std::shared_ptr<File>& file, const Header& header, IdTableRef ids);
  /// Gives whole lines to `output`. Messages call it `name`.
  JsonlWriter(std::string name, std::function<void(std::string_view)> output, const Header& header,
              IdTableRef ids);

  void write(const Frame& frame) override;
  void write(const Note& note) override;
  void flush() override;
  void finish(const Ending& ending) override;
  /// Writes a rollback as it happens. `layout` is that of the frame that was written for the tick.
  void go_back(Tick tick, LayoutRef layout);

 private:
  /// Refuses one that could not be read again.
  void add_line(std::string_view line, std::string& lines) const;

  std::string name_;
  std::function<void(std::string_view)> output_;
  IdTableRef ids_;
  bool has_frames_;
  double tick_hz_;
  std::string pending_;
  PassOrder passes_;
  Frame previous_;          ///< After a rollback it has no states, so that every body gets a row.
  bool went_back_ = false;  ///< Until the next frame that is not lost.
  Tick flushed_{};
};

}  // namespace tickscope
