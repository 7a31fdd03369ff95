// Converts logs between the encodings, and gives their records in a form that can be compared.
#pragma once

#include "engine/store/copy.h"
#include "tests/support/runs.h"
#include "tests/support/text.h"

namespace tickscope::test {

inline std::string converted(const std::string& bytes, Encoding encoding, const CopyOptions& options = {}) {
  const auto file = File::temporary("copy");
  Progress progress;
  write_copy(opened(bytes), file, encoding, options, progress);
  return bytes_of(*file);
}

inline std::string there_and_back(const std::string& text) {
  return converted(converted(text, Encoding::tickrec), Encoding::jsonl);
}

/// Each line with its keys sorted.
inline std::vector<std::string> sorted_records(const std::string& text) {
  std::vector<std::string> records;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) records.push_back(JsonDocument(line).root().dump());
  return records;
}

template <class T>
std::vector<T> notes_of_type(const Recording& recording) {
  std::vector<T> found;
  recording.read_notes([&](const Note& note) {
    if (const T* wanted = std::get_if<T>(&note)) found.push_back(*wanted);
  });
  return found;
}

}  // namespace tickscope::test
