// The world's fields and drawn layers, and the recording's settings with those that can be changed.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

class WorldPanel {
 public:
  void draw(const Context& context);

 private:
  /// As the scene set them and the inputs so far have changed them.
  struct Settings {
    std::array<float, 2> gravity{};
    std::array<int, 2> iterations{};
    std::array<double, 5> link{};
  };

  void read_settings(const Context& context);
  void draw_link(const Context& context);
  void draw_physics(const Context& context);

  Settings settings_;
  double before_drag_ = 0;
  std::tuple<const OpenRecording*, std::vector<Action>, int> read_for_{};
  std::vector<std::pair<Tick, Action>> changes_;
  Snapshot<std::vector<Tick>> changes_of_;  ///< It stands for the inputs that `changes_` were picked from.
  int player_ = 0;                          ///< 0 for everyone.
};

}  // namespace tickscope::ui
