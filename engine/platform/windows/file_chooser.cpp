#include "engine/platform/file_chooser.h"

#include <shobjidl.h>
#include <wrl/client.h>

#include <future>

#include "engine/platform/windows/win32.h"

namespace tickscope {
namespace {

using Microsoft::WRL::ComPtr;

std::optional<std::filesystem::path> path_of(IShellItem* item) {
  wchar_t* name = nullptr;
  if (item == nullptr || FAILED(item->GetDisplayName(SIGDN_FILESYSPATH, &name))) return std::nullopt;
  std::filesystem::path path(name);
  CoTaskMemFree(name);
  return path;
}

/// Windows chooses either files or folders. This button lets a dialog of files give a folder too.
class FolderButton final : public IFileDialogEvents, public IFileDialogControlEvents {
 public:
  explicit FolderButton(IFileDialog& dialog) : dialog_(&dialog) {}

  std::optional<std::filesystem::path> chosen;

  /// The folder that is selected, or else the one that is shown.
  HRESULT WINAPI OnButtonClicked(IFileDialogCustomize* /*dialog*/, DWORD /*id*/) override {
    ComPtr<IShellItem> item;
    dialog_->GetCurrentSelection(&item);
    chosen = path_of(item.Get());
    if (std::error_code ignored; !chosen || !std::filesystem::is_directory(*chosen, ignored)) {
      dialog_->GetFolder(&item);
      chosen = path_of(item.Get());
    }
    return chosen ? dialog_->Close(S_FALSE) : S_OK;
  }

  HRESULT WINAPI QueryInterface(REFIID wanted, void** found) override {
    *found = nullptr;
    if (wanted == IID_IUnknown || wanted == IID_IFileDialogEvents)
      *found = static_cast<IFileDialogEvents*>(this);
    if (wanted == IID_IFileDialogControlEvents) *found = static_cast<IFileDialogControlEvents*>(this);
    return *found != nullptr ? S_OK : E_NOINTERFACE;
  }
  // It lives on the stack, for longer than the dialog uses it.
  ULONG WINAPI AddRef() override { return 1; }
  ULONG WINAPI Release() override { return 1; }

  // NOLINTBEGIN(readability-named-parameter): Windows does as usual in all of these.
  HRESULT WINAPI OnFileOk(IFileDialog*) override { return S_OK; }
  HRESULT WINAPI OnFolderChanging(IFileDialog*, IShellItem*) override { return S_OK; }
  HRESULT WINAPI OnFolderChange(IFileDialog*) override { return S_OK; }
  HRESULT WINAPI OnSelectionChange(IFileDialog*) override { return S_OK; }
  HRESULT WINAPI OnTypeChange(IFileDialog*) override { return S_OK; }
  HRESULT WINAPI OnShareViolation(IFileDialog*, IShellItem*, FDE_SHAREVIOLATION_RESPONSE*) override {
    return E_NOTIMPL;
  }
  HRESULT WINAPI OnOverwrite(IFileDialog*, IShellItem*, FDE_OVERWRITE_RESPONSE*) override {
    return E_NOTIMPL;
  }
  HRESULT WINAPI OnItemSelected(IFileDialogCustomize*, DWORD, DWORD) override { return S_OK; }
  HRESULT WINAPI OnCheckButtonToggled(IFileDialogCustomize*, DWORD, BOOL) override { return S_OK; }
  HRESULT WINAPI OnControlActivating(IFileDialogCustomize*, DWORD) override { return S_OK; }
  // NOLINTEND(readability-named-parameter)

 private:
  IFileDialog* dialog_;
};

/// One kind for each extension when writing, so that choosing a kind changes the name.
void offer_kinds(IFileDialog& dialog, const FileRequest& request) {
  std::vector<std::wstring> patterns;
  for (const std::string& extension : request.extensions) {
    if (request.writes || patterns.empty()) patterns.emplace_back();
    patterns.back() += wide_text((patterns.back().empty() ? "*" : ";*") + extension);
  }
  std::vector<COMDLG_FILTERSPEC> kinds;
  kinds.reserve(patterns.size() + 1);
  for (const std::wstring& pattern : patterns) kinds.push_back({pattern.c_str(), pattern.c_str()});
  if (!request.writes) kinds.push_back({L"All files", L"*.*"});
  dialog.SetFileTypes(static_cast<UINT>(kinds.size()), kinds.data());
  if (request.writes) dialog.SetDefaultExtension(wide_text(request.extensions.at(0).substr(1)).c_str());
}

void prepare(IFileDialog& dialog, const FileRequest& request) {
  FILEOPENDIALOGOPTIONS options = FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR | FOS_PATHMUSTEXIST;
  if (request.writes) options |= FOS_OVERWRITEPROMPT;
  if (!request.writes && !request.may_be_missing) options |= FOS_FILEMUSTEXIST;
  dialog.SetOptions(options);
  dialog.SetTitle(wide_text(request.title).c_str());
  dialog.SetFileName(wide_text(request.name).c_str());
  offer_kinds(dialog, request);
  ComPtr<IShellItem> folder;
  if (SUCCEEDED(
          SHCreateItemFromParsingName(whole_path(request.folder).c_str(), nullptr, IID_PPV_ARGS(&folder))))
    dialog.SetFolder(folder.Get());
  ComPtr<IFileDialogCustomize> extras;
  if (!request.folder_button.empty() && SUCCEEDED(dialog.QueryInterface(IID_PPV_ARGS(&extras))))
    extras->AddPushButton(1, wide_text(request.folder_button).c_str());
}

struct Apartment {
  Apartment() { CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED); }
  ~Apartment() { CoUninitialize(); }
};

std::optional<std::filesystem::path> show_dialog(const FileRequest& request, HWND owner) {
  const Apartment apartment;
  ComPtr<IFileDialog> dialog;
  if (FAILED(CoCreateInstance(request.writes ? CLSID_FileSaveDialog : CLSID_FileOpenDialog, nullptr,
                              CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&dialog))))
    throw FileError("Windows cannot show its file dialog");
  prepare(*dialog.Get(), request);
  FolderButton button(*dialog.Get());
  DWORD listening = 0;
  dialog->Advise(&button, &listening);
  const HRESULT shown = dialog->Show(owner);
  dialog->Unadvise(listening);
  ComPtr<IShellItem> file;
  if (shown == S_OK && !button.chosen) dialog->GetResult(&file);
  return button.chosen ? button.chosen : path_of(file.Get());
}

}  // namespace

bool has_file_chooser() { return true; }

// SDL has taken over the text input of the window's thread, so the dialog gets a thread of its own.
std::optional<std::filesystem::path> choose_file(const FileRequest& request) {
  auto answer = std::async(std::launch::async, show_dialog, request, GetActiveWindow());
  while (answer.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    // The dialog waits for its owner to answer messages.
    MsgWaitForMultipleObjects(0, nullptr, FALSE, 20, QS_ALLINPUT);
    for (MSG message; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE) != 0;) DispatchMessageW(&message);
  }
  return answer.get();
}

}  // namespace tickscope
