// Chooses a file to open or write, by browsing or by typing its path, or in the system's own dialog.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

class FileDialog {
 public:
  void open(const Context& context, FilePurpose purpose);
  void draw(const Context& context);

 private:
  struct Entry {
    std::string name;
    bool folder = false;
  };

  void ask_the_system(const Context& context);
  void enter(const std::filesystem::path& folder);
  bool writes() const { return purpose_ >= FilePurpose::save; }
  bool takes_folders() const { return purpose_ == FilePurpose::open || purpose_ == FilePurpose::follow; }
  bool fits(const std::filesystem::path& path) const;
  /// True if one was double-clicked.
  bool draw_entries(const Context& context);
  /// True if the dialog is done.
  bool accept(const Context& context);

  FilePurpose purpose_ = FilePurpose::open;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::string name_;
  std::string problem_;
  std::filesystem::path to_replace_;  ///< The file that the user has been warned exists.
  bool focus_name_ = false;
};

}  // namespace tickscope::ui
