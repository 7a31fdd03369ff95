// The flags that choose the columns of a CSV export.
#pragma once

#include "app/command.h"
#include "engine/analysis/watches/series.h"

namespace tickscope {

/// `--body`, `--field` and `--quantity`.
class CsvFlags {
 public:
  void declare(Options& options);
  bool given() const { return !bodies_.empty() || !fields_.empty() || !quantities_.empty(); }
  /// Throws InputError for a body, a field or a quantity that there is none of.
  std::vector<Series> read(const Recording& recording, Progress& progress) const;

 private:
  std::vector<Plotted> columns(const Recording& recording, const FieldLog& log) const;

  std::vector<std::string> bodies_, fields_, quantities_;
};

}  // namespace tickscope
