// What a panel may ask of another panel, or of the window as a whole.
//
// The workbench carries these out between panels, so nothing is closed or replaced while it is being drawn.
#pragma once

#include <filesystem>
#include <variant>

#include "engine/analysis/finding.h"

namespace tickscope::ui {

enum class Framing : std::uint8_t { none, everything, selection, impact, region };
enum class FilePurpose : std::uint8_t {
  open,
  follow,
  compare,
  save,
  report,
  clip,
  animation,
  csv,
  cpp,
  scene
};
/// The tabs that can be asked for by name. A list of findings is asked for by its kind.
enum class Tab : std::uint8_t {
  overview,
  peers,
  passes,
  bodies,
  branches,
  inspector,
  inputs,
  world,
  watches,
  marks
};

namespace command {

struct ShowTab {
  Tab tab;
};
struct ShowFindings {
  const FindingKind* kind;
  std::optional<FindingFilter> filter{};  ///< Empty leaves it as it is.
};
struct FrameView {
  Framing framing;
  Bounds region{};  ///< For Framing::region.
};
/// Gives the keyboard to the box in which a tick is typed.
struct TypeTick {};
/// Gives the keyboard to the text of the mark at the playhead.
struct NameMark {};
/// Opens the menu of a right click: on what is selected, or on a place of the timeline.
struct OpenMenu {
  std::optional<Tick> tick{};
};
/// Has the timeline show these ticks, or all.
struct ZoomTimeline {
  std::optional<TickRange> ticks;
};
/// These are dropped if no document is open.
using ForDocument =
    std::variant<ShowTab, ShowFindings, FrameView, TypeTick, NameMark, OpenMenu, ZoomTimeline>;

struct ChooseFile {
  FilePurpose purpose;
};
struct UseFile {
  FilePurpose purpose;
  std::filesystem::path path;
};
/// Starts live play in a scene of the catalog.
struct PlayScene {
  std::string name;
};
/// Lets one run by itself, and goes to the dispute or glitch that it is there to show.
struct RunScene {
  std::string name;
  std::string title;
};
/// Has the arena write a log from each peer, with a fault, and opens them as a match.
struct RunDemoMatch {};
/// Opens the scene editor.
struct EditScene {
  enum class From : std::uint8_t { nothing, start, playhead } from;
};
struct PlayDraft {};
struct CloseDocument {};
struct OpenPalette {};
struct OpenHelp {};
struct Copy {
  std::string text;
};
struct Warn {
  std::string text;
};
struct Quit {};

}  // namespace command

using PanelCommand =
    std::variant<command::ForDocument, command::ChooseFile, command::UseFile, command::PlayScene,
                 command::RunScene, command::RunDemoMatch, command::EditScene, command::PlayDraft,
                 command::CloseDocument, command::OpenPalette, command::OpenHelp, command::Copy,
                 command::Warn, command::Quit>;

}  // namespace tickscope::ui
