#include "engine/platform/output_file.h"

#include <fmt/core.h>

#include <mutex>
#include <vector>

#include "engine/platform/process.h"

namespace tickscope {
namespace fs = std::filesystem;
namespace {

struct PartialPaths {
  std::mutex mutex;
  std::vector<const PartialPath*> all;
};

/// Signals come to the whole process, so this is one of its few globals. It is never destroyed, since a
/// game's recorder may itself be a global that saves as it goes.
PartialPaths& partial_paths() {
  static auto& paths = *new PartialPaths;
  return paths;
}

void remove_quietly(const fs::path& path) {
  // Another thread may still be adding files to a folder, until it is gone.
  constexpr int most_tries = 100;
  std::error_code error;
  for (int tries = 0; tries < most_tries; ++tries) {
    fs::remove_all(path, error);
    if (error != std::errc::directory_not_empty) return;
  }
}

}  // namespace

PartialPath::PartialPath(const std::function<fs::path()>& make) {
  const std::scoped_lock lock(partial_paths().mutex);
  path_ = make();
  partial_paths().all.push_back(this);
}

PartialPath::~PartialPath() {
  const std::scoped_lock lock(partial_paths().mutex);
  if (std::erase(partial_paths().all, this) > 0) remove_quietly(path_);
}

void PartialPath::release() {
  const std::scoped_lock lock(partial_paths().mutex);
  std::erase(partial_paths().all, this);
}

void PartialPath::remove_all_for_exit() {
  partial_paths().mutex.lock();
  for (const PartialPath* partial : partial_paths().all) remove_quietly(partial->path_);
}

OutputFile::OutputFile(const fs::path& path, Mode mode) : target_(path), written_(path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_regular_file(status)) {
    if (const std::error_code why = write_refusal(path)) fail_on_file(path.string(), "write", why);
    target_ = real_path(path);  // Replace what a link points to, and keep the link.
  } else if (fs::exists(status)) {
    file_ = File::create(path);
    return;
  }
  if (fs::exists(status) || mode == Mode::replace_when_done)
    written_ = fs::path(target_) += fmt::format(".{}.partial", process_id());
  partial_ = std::make_unique<PartialPath>([&] {
    file_ = File::create(written_, path.string());
    return written_;
  });
  if (fs::exists(status)) fs::permissions(written_, status.permissions(), error);
}

void OutputFile::commit() {
  file_->sync();
  if (written_ != target_) rename_file(written_, target_);
  keep();
}

fs::path OutputFile::keep() {
  if (partial_) partial_->release();
  return written_;
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile output(path);
  output.file()->append(bytes);
  output.commit();
}

}  // namespace tickscope
