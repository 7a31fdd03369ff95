#include "ui/model/settings.h"

#include "engine/format/json/value.h"
#include "engine/format/json/writer.h"
#include "engine/format/text/text_reader.h"
#include "engine/platform/output_file.h"

namespace tickscope::ui {
namespace fs = std::filesystem;
namespace {

constexpr std::array sizes{std::pair{"left_em", &Settings::left_em},
                           std::pair{"right_em", &Settings::right_em},
                           std::pair{"bottom_em", &Settings::bottom_em}};
constexpr std::array switches{
    std::pair{"light", &Settings::light}, std::pair{"left_folded", &Settings::left_folded},
    std::pair{"right_folded", &Settings::right_folded}, std::pair{"bottom_folded", &Settings::bottom_folded}};

}  // namespace

Settings Settings::load(const fs::path& path) {
  Settings settings;
  if (std::error_code error; !fs::exists(path, error)) return settings;
  const auto file = File::open(path);
  located(path.string(), [&] {
    const JsonDocument document(TextReader(file).rest());
    const JsonValue root = document.root();
    for (const auto& [key, flag] : switches) {
      if (const auto given = root.find(key)) settings.*flag = given->boolean();
    }
    if (const auto size = root.find("text_size")) settings.text_size = std::clamp(size->single(), 0.5F, 2.0F);
    for (const auto& [key, size] : sizes) {
      if (const auto given = root.find(key)) settings.*size = std::clamp(given->single(), 5.0F, 100.0F);
    }
    if (const auto overlays = root.find("overlays")) {
      for (const auto& [name, shown] : overlays->members()) settings.overlays.emplace(name, shown.boolean());
    }
    if (const auto recent = root.find("recent")) {
      for (std::size_t i = 0; i < std::min(recent->size(), most_recent); ++i)
        settings.recent.push_back((*recent)[i].text());
    }
  });
  return settings;
}

void Settings::save(const fs::path& path) const {
  JsonWriter out(2);
  out.begin_object().field("text_size", text_size);
  for (const auto& [key, flag] : switches) out.field(key, this->*flag);
  for (const auto& [key, size] : sizes) out.field(key, this->*size);
  out.key("overlays").begin_object();
  for (const auto& [name, shown] : overlays) out.field(name, shown);
  out.end_object().key("recent").begin_array();
  for (const std::string& file : recent) out.value(file);
  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);
  write_file(path, out.end_array().end_object().text() + "\n");
}

void Settings::remember(const fs::path& file) {
  const std::string name = whole_path(file).string();
  std::erase(recent, name);
  recent.insert(recent.begin(), name);
  recent.resize(std::min(recent.size(), most_recent));
}

}  // namespace tickscope::ui
