// Tabs, in as many rows as they need, each with a panel under it.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

class TabBar {
 public:
  /// What a tab is asked for by: nothing, its name, or the kind of finding that it lists.
  using Key = std::variant<std::monostate, Tab, const FindingKind*>;
  using Draw = std::function<void(const Context&)>;
  using Offered = std::function<bool()>;

  explicit TabBar(const char* id) : id_(id) {}

  /// The label is also its landmark. With `offered`, the tab is there only while that holds.
  void add(std::string label, Key key, Draw draw, Offered offered = {});
  /// Brings that tab to the front, if it is one of these.
  void show(const Key& key);
  void draw(const Context& context);
  /// The label of the tab that was last chosen.
  const std::string& chosen() const { return tabs_[chosen_].label; }
  void choose(const std::string& label);
  bool has(const Key& key) const;

 private:
  struct Entry {
    std::string label;
    Key key;
    Draw draw;
    Offered offered;
  };

  const char* id_;
  std::vector<Entry> tabs_;
  bool just_clicked_ = false;
  std::size_t chosen_ = 0;  ///< While that one is not offered, the first that is stands in.
};

}  // namespace tickscope::ui
