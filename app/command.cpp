#include "app/command.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <charconv>
#include <filesystem>

#include "app/console.h"
#include "engine/platform/paths.h"
#include "engine/sim/simulation.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace {

/// CLI11's own conversion takes "nan", and reads 010 as octal.
template <class T>
T parse_number(const std::string& name, const std::string& text, T low, T high) {
  T value{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, value);
  if (error != std::errc{} || stop != end || !(value >= low && value <= high)) {
    throw InputError(fmt::format("{}: expected {} from {} to {}, found \"{}\"", name,
                                 std::is_integral_v<T> ? "a whole number" : "a number", low, high, text));
  }
  return value;
}

template <class T, class Target>
CLI::Option* add_number(CLI::App& app, const std::string& name, Target& value, T low, T high,
                        const std::string& help) {
  const auto take = [&value, name, low, high](const std::string& text) {
    value = parse_number(name, text, low, high);
  };
  return app.add_option_function<std::string>(name, take, help)->type_name("N");
}

std::vector<std::string> parse_parts(const std::string& text) {
  std::vector<std::string> parts;
  for (std::size_t begin = 0; !text.empty() && begin <= text.size();) {
    const std::size_t end = std::min(text.find(',', begin), text.size());
    const std::size_t first = text.find_first_not_of(' ', begin);
    if (first >= end)
      throw InputError(
          fmt::format("--parts: expected names with commas between, such as head,body, found \"{}\"", text));
    parts.push_back(text.substr(first, text.find_last_not_of(' ', end - 1) + 1 - first));
    begin = end + 1;
  }
  return parts;
}

}  // namespace

std::vector<OptionInfo> options_of(Command& command) {
  CLI::App app;
  app.set_help_flag();
  Options options(app);
  command.declare(options);
  std::vector<OptionInfo> all;
  for (const CLI::Option* option : app.get_options())
    all.push_back(
        {option->get_name(false, true), option->get_description(), option->get_items_expected() > 0});
  return all;
}

Exit run_command_line(int argc, const char* const* argv,
                      const std::vector<std::unique_ptr<Command>>& commands, const Catalog& games) {
  Command& window = *commands[0];
  const std::span named = std::span(commands).subspan(1);
  const std::string program = argc > 0 ? program_name(argv[0]) : "tickscope";
  CLI::App app(window.about().summary, program);
  app.allow_windows_style_options(false);  // A path may start with a slash there too.
  app.set_version_flag("--version", build_description());
  app.require_subcommand(0, 1);
  for (const auto& command : named) {
    const Command::About about = command->about();
    Options options(*app.add_subcommand(about.name, about.summary)
                         ->group("Commands")
                         ->footer("Example:\n  " + about.example));
    command->declare(options);
  }
  Options options(*app.footer("Example:\n  " + window.about().example +
                              "\n\nExit status: 0 fine, 1 a finding, 2 bad usage or input."));
  window.declare(options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& done) {
    app.exit(done);
    return Exit::fine;
  } catch (const CLI::ParseError& error) {
    const std::string chosen =
        app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
    const bool unknown_command = chosen.empty() && argc > 2 && argv[1][0] != '-' && argv[2][0] != '-';
    throw InputError(
        fmt::format("{}; see `{} {}--help`",
                    unknown_command ? fmt::format("there is no command \"{}\"", argv[1]) : error.what(),
                    program, chosen));
  }
  for (const auto& command : named) {
    if (app.got_subcommand(command->about().name)) return command->run_with(games);
  }
  return window.run_with(games);
}

void Options::text(const std::string& name, std::string& value, const std::string& help) {
  app_->add_option(name, value, help)->required();
}

void Options::text(const std::string& name, std::optional<std::string>& value, const std::string& help) {
  app_->add_option_function<std::string>(name, [&value](const std::string& given) { value = given; }, help);
}

void Options::texts(const std::string& name, std::vector<std::string>& values, const std::string& help) {
  app_->add_option(name, values, help)->required();
}

void Options::repeated(const std::string& name, std::vector<std::string>& values, const std::string& help) {
  app_->add_option(name, values, help)->allow_extra_args(false);
}

void Options::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
}

void Options::number(const std::string& name, std::optional<double>& value, double low, double high,
                     const std::string& help) {
  add_number(*app_, name, value, low, high, help);
}

void Options::integer(const std::string& name, std::int64_t& value, std::int64_t low, std::int64_t high,
                      const std::string& help) {
  add_number(*app_, name, value, low, high, help)->required();
}

void Options::integer(const std::string& name, std::optional<std::int64_t>& value, std::int64_t low,
                      std::int64_t high, const std::string& help) {
  add_number(*app_, name, value, low, high, help);
}

void PolicyFlags::declare(Options& options) {
  constexpr double most_ms = 1e12;
  options.text("--time", time_, "The moment to rewind to: " + all_names<TimeSource>());
  options.number("--max-rewind-ms", max_rewind_ms_, 0, most_ms, "The furthest that the server rewinds");
  options.number("--history-ms", history_ms_, 0, most_ms, "How much history the server keeps");
  options.number("--tolerance-ms", tolerance_ms_, 0, most_ms,
                 "How far a claimed view time may stray from the measured one");
  options.number("--offset-ms", offset_ms_, -most_ms, most_ms, "Added to the requested time");
  options.text("--parts", parts_, "Hitboxes that count first, such as head,body; \"\" takes the nearest");
}

const char* PolicyFlags::first_given() const {
  if (time_) return "--time";
  if (max_rewind_ms_) return "--max-rewind-ms";
  if (history_ms_) return "--history-ms";
  if (tolerance_ms_) return "--tolerance-ms";
  if (offset_ms_) return "--offset-ms";
  return parts_ ? "--parts" : nullptr;
}

std::optional<Policy> PolicyFlags::over(Policy base) const {
  if (first_given() == nullptr) return std::nullopt;
  const auto time = from_name<TimeSource>(time_.value_or(name_of(base.time)));
  if (!time)
    throw InputError(
        fmt::format("--time: expected one of {}, found \"{}\"", all_names<TimeSource>(), *time_));
  base.time = *time;
  base.max_rewind_ms = max_rewind_ms_.value_or(base.max_rewind_ms);
  base.history_ms = history_ms_.value_or(base.history_ms);
  base.tolerance_ms = tolerance_ms_.value_or(base.tolerance_ms);
  base.offset_ms = offset_ms_.value_or(base.offset_ms);
  if (parts_) base.parts = parse_parts(*parts_);
  return base;
}

}  // namespace tickscope
