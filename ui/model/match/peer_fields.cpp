#include "ui/model/match/peer_fields.h"

namespace tickscope::ui {

PeerFields::PeerFields(const Document& document, const Screens& screens, const Selection& selection)
    : read_(results_, {.label = "Reading the peer's fields",
                       .inputs = [&]() -> std::optional<Inputs> {
                         const MatchPeer* peer = selection.body() ? screens.chosen() : nullptr;
                         if (peer == nullptr) return std::nullopt;
                         return Inputs{peer->name, document.current()->match.frames_of(*peer)};
                       },
                       .compute =
                           [](const Inputs& inputs, Progress& progress) {
                             return std::pair(
                                 inputs.first,
                                 FieldLog::of(inputs.second.copy(), inputs.second.ticks().last, &progress));
                           },
                       .if_inputs_change = IfInputsChange::finish_first}) {}

}  // namespace tickscope::ui
