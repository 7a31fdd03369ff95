#include "engine/analysis/picture/findings.h"

namespace tickscope {
namespace {

constexpr std::array picture_causes{
    FindingKind::Cause{name_of(PictureKind::stall), "Stall",
                       "A body stood still on a player's screen, and then jumped."},
    FindingKind::Cause{name_of(PictureKind::smear), "Smear",
                       "A body slid across a teleport on a player's screen."},
    FindingKind::Cause{name_of(PictureKind::dither), "Dither",
                       "A body went back and forth on a player's screen."},
};

Cell tenths_cell(double ms) { return std::round(ms * 10) / 10; }

template <double SnapshotWait::* Figure>
Cell wait_cell(const Finding& finding) {
  const PictureFault& fault = picture_fault_of(finding);
  return fault.wait ? tenths_cell(*fault.wait.*Figure) : Cell();
}

/// Null unless both ends of the messages are logged.
const SnapshotWait* whole_wait_of(const Finding& finding) {
  const PictureFault& fault = picture_fault_of(finding);
  return fault.wait && fault.logged == MessagesLogged::both ? &*fault.wait : nullptr;
}

constexpr auto picture_columns = std::to_array<FindingKind::Column>({
    {"id", [](const Finding& f) -> Cell { return std::int64_t{f.id}; }},
    {"kind", [](const Finding& f) -> Cell { return Keyword{f.cause}; }},
    {"tick", [](const Finding& f) -> Cell { return raw(picture_fault_of(f).ticks.first); }},
    {"end_tick", [](const Finding& f) -> Cell { return raw(picture_fault_of(f).ticks.last); }},
    {"bodies", [](const Finding& f) -> Cell { return std::span(f.bodies); }},
    {"size", [](const Finding& f) -> Cell { return picture_fault_of(f).size; }},
    {"point", [](const Finding& f) -> Cell { return picture_fault_of(f).point; }},
    {"message", [](const Finding& f) -> Cell { return f.sentence; }},
    {"peer", [](const Finding& f) -> Cell { return f.peer; }},
    {"reason", [](const Finding& f) -> Cell { return Keyword{name_of(picture_fault_of(f).reason)}; }},
    {"count", [](const Finding& f) -> Cell { return std::int64_t{picture_fault_of(f).count}; }},
    {"worst_tick", [](const Finding& f) -> Cell { return raw(picture_fault_of(f).worst.first); }},
    {"server_tick", [](const Finding& f) -> Cell { return raw(picture_fault_of(f).server_ticks.first); }},
    {"duration_ms", [](const Finding& f) { return tenths_cell(picture_fault_of(f).duration_ms); }},
    {"snapshot_kind",
     [](const Finding& f) {
       const PictureFault& fault = picture_fault_of(f);
       return fault.wait ? Cell(std::string_view(fault.wait->kind)) : Cell();
     }},
    {"interval_ms", wait_cell<&SnapshotWait::interval_ms>},
    {"wait_ms", wait_cell<&SnapshotWait::wait_ms>},
    {"lost",
     [](const Finding& f) { return whole_wait_of(f) ? Cell(std::int64_t{whole_wait_of(f)->lost}) : Cell(); }},
    {"late_ms",
     [](const Finding& f) { return whole_wait_of(f) ? tenths_cell(whole_wait_of(f)->late_ms) : Cell(); }},
    {"buffer_ms",
     [](const Finding& f) {
       return picture_fault_of(f).buffer_ms ? tenths_cell(*picture_fault_of(f).buffer_ms) : Cell();
     }},
    {"needed_buffer_ms", wait_cell<&SnapshotWait::needed_ms>},
});

}  // namespace

constexpr FindingKind picture_kind{"Stutter", "Stutter", "Body", picture_causes, picture_columns};

std::vector<Finding> findings_of(std::vector<PictureFault> faults, const IdTableRef& ids, TicksOf ticks) {
  std::vector<Finding> findings;
  findings.reserve(faults.size());
  for (PictureFault& found : faults) {
    const auto fault = std::make_shared<const PictureFault>(std::move(found));
    findings.push_back({.kind = &picture_kind,
                        .id = static_cast<std::uint32_t>(findings.size() + 1),
                        .ticks = ticks == TicksOf::client ? fault->ticks : fault->server_ticks,
                        .peer = fault->peer,
                        .bodies = fault->bodies,
                        .subject_name = fault->label,
                        .cause = name_of(fault->kind),
                        .size = {fault->size, fault->count},
                        .sentence = fault->message,
                        .evidence = fault,
                        .ids = ids});
  }
  return findings;
}

const PictureFault& picture_fault_of(const Finding& finding) {
  return *static_cast<const PictureFault*>(finding.evidence.get());
}

const char* reason_label(PictureReason reason) {
  constexpr std::array labels{"unexplained",      "snapshots lost", "snapshots late", "none sent",
                              "buffer too short", "client's hitch", "teleport",       "respawn",
                              "override",         "unmarked jump",  "corrections",    "out of order"};
  static_assert(labels.size() == names_of(PictureReason{}).size());
  return labels[raw(reason)];
}

}  // namespace tickscope
