// What a command is, and the options that it may declare. It keeps CLI11's headers in one file.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/games/catalog.h"

namespace CLI {
class App;
}

namespace tickscope {

enum class Exit : std::uint8_t { fine = 0, finding = 1, bad_input = 2 };

/// Each method binds an option to a variable, which must live until the command has run. A name without
/// dashes is positional. A plain variable is required, and an optional one is not.
class Options {
 public:
  explicit Options(CLI::App& app) : app_(&app) {}

  void text(const std::string& name, std::string& value, const std::string& help);
  void text(const std::string& name, std::optional<std::string>& value, const std::string& help);
  /// At least one.
  void texts(const std::string& name, std::vector<std::string>& values, const std::string& help);
  /// An option that may be given any number of times, with one value each.
  void repeated(const std::string& name, std::vector<std::string>& values, const std::string& help);
  void flag(const std::string& name, bool& value, const std::string& help);
  void number(const std::string& name, std::optional<double>& value, double low, double high,
              const std::string& help);
  void integer(const std::string& name, std::int64_t& value, std::int64_t low, std::int64_t high,
               const std::string& help);
  void integer(const std::string& name, std::optional<std::int64_t>& value, std::int64_t low,
               std::int64_t high, const std::string& help);
  void json(bool& value) { flag("--json", value, "Print one JSON value and nothing else"); }

 private:
  CLI::App* app_;
};

/// `--time`, `--max-rewind-ms`, `--history-ms`, `--tolerance-ms`, `--offset-ms` and `--parts`.
class PolicyFlags {
 public:
  void declare(Options& options);
  /// `base` with the given flags applied; empty if none was given.
  std::optional<Policy> over(Policy base) const;
  /// The name of one that was given, or null.
  const char* first_given() const;

 private:
  std::optional<std::string> time_;
  std::optional<double> max_rewind_ms_;
  std::optional<double> history_ms_;
  std::optional<double> tolerance_ms_;
  std::optional<double> offset_ms_;
  std::optional<std::string> parts_;
};

/// `run` may throw InputError or FileError, which is printed and gives exit status 2.
class Command {
 public:
  struct About {
    std::string name;
    std::string summary;
    std::string example;
  };

  Command() = default;
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  virtual ~Command() = default;

  virtual About about() const = 0;
  virtual void declare(Options& options) = 0;
  Exit run_with(const Catalog& games) {
    games_ = &games;
    return run();
  }

 protected:
  /// While it runs.
  const Catalog& games() const { return *games_; }

 private:
  virtual Exit run() = 0;

  const Catalog* games_ = nullptr;
};

struct OptionInfo {
  std::string name;  ///< Such as "-o,--output" or "FILE".
  std::string help;
  bool takes_value = false;
};

std::vector<OptionInfo> options_of(Command& command);

/// Parses the arguments and runs the command that they name, or the first if they name none.
Exit run_command_line(int argc, const char* const* argv,
                      const std::vector<std::unique_ptr<Command>>& commands, const Catalog& games);

}  // namespace tickscope
