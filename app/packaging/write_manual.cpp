// Writes the man page and the shells' completions from the commands' own declarations, as part of the build.
#include <fmt/format.h>

#include <ranges>

#include "app/commands/commands.h"
#include "engine/platform/file.h"
#include "engine/platform/output_file.h"
#include "engine/sim/simulation.h"

namespace tickscope {
namespace {

struct Described {
  Command::About about;
  std::vector<OptionInfo> options;
};

std::string escaped(std::string_view text, std::string_view special, std::string_view before) {
  std::string out;
  for (const char c : text) out.append(special.find(c) != std::string_view::npos ? before : "").push_back(c);
  return out;
}

std::string roff(std::string_view text) { return "\\&" + escaped(text, "-\\", "\\"); }

/// Each spelling of an option that has dashes, such as "-o" and "--output".
std::vector<std::string> flags_of(const OptionInfo& option) {
  std::vector<std::string> flags;
  for (const auto part : std::views::split(option.name, ',')) {
    if (part.front() == '-') flags.emplace_back(part.begin(), part.end());
  }
  return flags;
}

std::string man_page(const std::vector<Described>& all) {
  std::string page = fmt::format(
      ".TH TICKSCOPE 1 \"\" \"{}\"\n.SH NAME\n"
      "tickscope \\- a time\\-travel debugger for 2D physics and hit registration\n"
      ".SH SYNOPSIS\n.B tickscope\n[FILE] [OPTIONS]\n.br\n.B tickscope\nCOMMAND ARGUMENTS\n",
      build_description());
  for (const auto& [about, options] : all) {
    page += about.name.empty() ? ".SH DESCRIPTION\n" : fmt::format(".SS {}\n", about.name);
    page += fmt::format("{}\n.PP\n.EX\n{}\n.EE\n", roff(about.summary), roff(about.example));
    for (const OptionInfo& option : options) {
      page +=
          fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff(option.name),
                      option.takes_value && option.name.starts_with('-') ? " VALUE" : "", roff(option.help));
    }
    if (about.name.empty()) page += ".SH COMMANDS\n";
  }
  return page +
         ".SH EXIT STATUS\n0 if all is well, 1 for a finding, and 2 for bad usage or input.\n"
         ".SH FILES\n.TP\n$XDG_CONFIG_HOME/tickscope/settings.json\nThe theme, layout, overlays and recent "
         "files.\n"
         ".TP\n$XDG_STATE_HOME/tickscope/unsaved\nPlay that has not been saved.\n"
         ".TP\n$XDG_STATE_HOME/tickscope/bookmarks\nHow each file was left.\n"
         ".SH SEE ALSO\nThe manual is in share/doc/tickscope, under the prefix that this is installed in.\n";
}

std::string bash_completion(const std::vector<Described>& all, const Catalog& catalog) {
  std::string commands;
  std::string scenes;
  std::string cases;
  for (const BundledScene& scene : catalog.scenes()) scenes += " " + scene.name;
  for (const auto& [about, options] : all) {
    std::string flags = "--help";
    for (const OptionInfo& option : options) {
      for (const std::string& flag : flags_of(option)) flags += " " + flag;
    }
    commands += " " + about.name;
    cases.insert(0, fmt::format("    {}) flags='{}' ;;\n", about.name.empty() ? "*" : about.name, flags));
  }
  return fmt::format(R"(_tickscope() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} flags words=
  case ${{COMP_WORDS[1]}} in
{}  esac
  if [[ $word == -* ]]; then words=$flags
  elif ((COMP_CWORD == 1)); then words='{}'
  elif [[ $before == record ]]; then words='{}'
  elif [[ $before == --time ]]; then words='{}'
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  if [[ $word != -* && $before != --time ]]; then
    mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -f -- "$word")
  fi
}}
complete -o filenames -F _tickscope tickscope
)",
                     cases, commands, scenes, fmt::join(names_of(TimeSource{}), " "));
}

std::string fish_completion(const std::vector<Described>& all) {
  std::string script;
  for (const auto& [about, options] : all) {
    const std::string start = "complete -c tickscope -n ";
    if (!about.name.empty())
      script += fmt::format("{}__fish_use_subcommand -a {} -d '{}'\n", start, about.name,
                            escaped(about.summary, "'\\", "\\"));
    const std::string when =
        about.name.empty() ? "__fish_use_subcommand" : "'__fish_seen_subcommand_from " + about.name + "'";
    for (const OptionInfo& option : options) {
      for (const std::string& flag : flags_of(option)) {
        script += fmt::format("{}{} {}{} -d '{}'\n", start, when,
                              flag.size() == 2 ? "-s " + flag.substr(1) : "-l " + flag.substr(2),
                              option.takes_value ? " -r" : "", escaped(option.help, "'\\", "\\"));
      }
    }
  }
  return script;
}

}  // namespace
}  // namespace tickscope

int main() try {
  using namespace tickscope;
  std::vector<Described> all;
  for (const auto& command : commands::all()) all.push_back({command->about(), options_of(*command)});
  write_file("tickscope.1", man_page(all));
  write_file("tickscope.bash", bash_completion(all, Catalog()));
  write_file("tickscope.fish", fish_completion(all));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
