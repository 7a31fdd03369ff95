// The pieces from which the report's page is built. Each returns markup.
#pragma once

#include "engine/analysis/shots/tuning.h"

namespace tickscope::html {

/// Safe between tags and inside a quoted attribute.
std::string escaped(std::string_view text);
std::string base64(std::string_view bytes);
std::string_view style_sheet();

/// Shots in each bin, stacked by outcome.
std::string histogram(std::span<const ShotSummary::Bin> bins, std::string_view axis);
/// The agreement in each bin.
std::string agreement_chart(std::span<const ShotSummary::Bin> bins, std::string_view axis);
/// One measure of a trial against the maximum rewind, with a line for each time source.
std::string tuning_chart(const Tuning& tuning, double Trial::* measure, std::string_view title);

}  // namespace tickscope::html
