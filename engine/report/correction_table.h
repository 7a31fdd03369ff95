// How often each player was corrected, how far and why, as the terminal, the report and the window show it.
#pragma once

#include "engine/analysis/prediction/corrections.h"

namespace tickscope {

/// Plain text. The first row is the heading.
std::vector<std::vector<std::string>> player_correction_rows(const CorrectionReport& report,
                                                             const Header& header);

}  // namespace tickscope
