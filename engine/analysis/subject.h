// Points at a moment, or at a finding, in a way that holds in a copy of the recording: a clip's subject.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine/analysis/finding.h"
#include "engine/format/json/value.h"
#include "engine/format/json/writer.h"
#include "engine/model/header.h"

namespace tickscope {

struct Subject {
  Tick tick{};
  std::string kind{};  ///< The title of the finding's kind. With none, the rest are empty too.
  std::string id{};
  std::string cause{};
  std::string peer{};

  static Subject of(const Finding& finding);
  /// Empty unless it is a clip's header that names one.
  static std::optional<Subject> of_clip(const Header& header);
  /// Throws InputError.
  static Subject read(JsonValue json);
  void write(JsonWriter& out) const;
  /// For `CopyOptions::clip_header`.
  Extra as_clip_header() const;

  /// The one that is most like it. A clip may number its findings anew, and may have only part of a long one.
  std::optional<std::size_t> find_among(std::span<const Finding> findings, std::int64_t slack_ticks) const;
};

}  // namespace tickscope
