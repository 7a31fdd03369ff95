// Learns from a capture which bodies its game lets through each other, where no filter says so.
#pragma once

#include "engine/analysis/glitches/episodes.h"

namespace tickscope::glitches {

class Encounters {
 public:
  void look(const Step& step);
  /// It gives false for a tunnelling or a penetration of two bodies that are not meant to collide, and refers
  /// to this.
  std::function<bool(const Episode&)> judge() const;

 private:
  /// All static bodies count as one, which has no id.
  using Pair = std::pair<std::optional<BodyId>, std::optional<BodyId>>;
  struct Meeting {
    int deep_steps = 0;
    bool in_contact = false;
  };
  struct Tally {
    int held = 0;    ///< Meetings in which they never sank in.
    int passed = 0;  ///< Those in which they lay in each other for long enough for any game to notice.

    void add(const Meeting& meeting);
  };
  struct Sort {
    std::string name;
    double reach = 0;
    auto operator<=>(const Sort&) const = default;
  };

  std::map<Pair, Meeting> meetings_;
  std::map<Pair, Tally> tallies_;
  std::map<BodyId, Sort> sorts_;
  bool from_engine_ = false;
  bool saw_contacts_ = false;
};

}  // namespace tickscope::glitches
