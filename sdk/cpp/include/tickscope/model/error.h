// How bad input and failed file operations are reported.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace tickscope {

/// A fault in what the user gave. The message names the place and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The system refused to read or write. The message names the file.
class FileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using Warnings = std::vector<std::string>;

/// Runs `work`, and puts `place` in front of the message of any InputError that it throws.
template <class Work>
decltype(auto) located(const std::string& place, Work&& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

}  // namespace tickscope
