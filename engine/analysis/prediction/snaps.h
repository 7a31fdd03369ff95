// Measures how far each correction moves a body, and gives that to the mispredictions that it answers.
#pragma once

#include "engine/analysis/prediction/misprediction.h"

namespace tickscope::prediction {

/// A misprediction is named by its index in the list that `end` takes. Of several snaps, it keeps the
/// largest.
class Snaps {
 public:
  /// A correction has come. `snap` has all but its end.
  void begin(std::optional<Snap> snap);
  /// Its replay is over, and has left the body here.
  void end(std::optional<Vec2d> at, std::vector<Misprediction>& found);
  bool under_way() const { return under_way_; }

  /// `parted` is the server's first step that the client has wrong. It is empty for a wrong correction.
  void add(std::size_t misprediction, std::int64_t number, std::optional<std::size_t> parted);
  /// The replay that is under way goes wrong at the same input as an earlier pass did.
  void meet_again(std::int64_t number);
  /// The client agrees with this step of the server's.
  void agree(std::size_t step);
  /// The correction names this input, rightly or not.
  void acknowledge(std::int64_t number);

 private:
  struct Open {
    std::size_t misprediction = 0;
    std::int64_t number = 0;
    std::size_t parted = 0;
    bool by_replay = false;
  };
  template <class Test>
  void answer_if(Test test);

  bool under_way_ = false;
  std::optional<Snap> snap_;
  std::vector<Open> open_;
  std::vector<Open> answered_;
  std::optional<std::size_t> made_;  ///< By the replay that is under way.
  std::optional<Open> last_made_;    ///< By any replay.
};

}  // namespace tickscope::prediction
