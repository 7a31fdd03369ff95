#include "engine/platform/installed_fonts.h"

#include <dwrite.h>
#include <wrl/client.h>

#include <array>
#include <vector>

namespace tickscope {
namespace {

using Microsoft::WRL::ComPtr;

/// Those that Windows itself falls back on. All other families follow, in DirectWrite's order.
constexpr std::array preferred_families{L"Segoe UI",       L"Microsoft YaHei UI", L"Yu Gothic UI",
                                        L"Malgun Gothic",  L"Leelawadee UI",      L"Nirmala UI",
                                        L"Segoe UI Symbol"};

/// Empty unless the font is one file on disk.
std::optional<InstalledFonts::Font> file_of(IDWriteFont& font) {
  ComPtr<IDWriteFontFace> face;
  ComPtr<IDWriteFontFile> file;
  ComPtr<IDWriteFontFileLoader> loader;
  ComPtr<IDWriteLocalFontFileLoader> on_disk;
  UINT32 files = 1;
  const void* key = nullptr;
  UINT32 key_bytes = 0;
  UINT32 length = 0;
  if (FAILED(font.CreateFontFace(&face)) || FAILED(face->GetFiles(&files, &file)) ||
      FAILED(file->GetReferenceKey(&key, &key_bytes)) || FAILED(file->GetLoader(&loader)) ||
      FAILED(loader.As(&on_disk)) || FAILED(on_disk->GetFilePathLengthFromKey(key, key_bytes, &length)))
    return std::nullopt;
  std::wstring path(length, 0);
  on_disk->GetFilePathFromKey(key, key_bytes, path.data(), length + 1);
  return InstalledFonts::Font{path, static_cast<int>(face->GetIndex())};
}

}  // namespace

struct InstalledFonts::Listing {
  ComPtr<IDWriteFontCollection> families;
  std::vector<ComPtr<IDWriteFont>> fonts;

  Listing() {
    ComPtr<IDWriteFactory> factory;
    if (FAILED(DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory),
                                   reinterpret_cast<IUnknown**>(factory.GetAddressOf()))) ||
        FAILED(factory->GetSystemFontCollection(&families)))
      return;
    for (const wchar_t* name : preferred_families) {
      UINT32 index = 0;
      BOOL installed = FALSE;
      families->FindFamilyName(name, &index, &installed);
      if (installed != FALSE) add_regular_font(index);
    }
    for (UINT32 index = 0; index < families->GetFontFamilyCount(); ++index) add_regular_font(index);
  }

  void add_regular_font(UINT32 index) {
    ComPtr<IDWriteFontFamily> family;
    ComPtr<IDWriteFont> font;
    if (SUCCEEDED(families->GetFontFamily(index, &family)) &&
        SUCCEEDED(family->GetFirstMatchingFont(DWRITE_FONT_WEIGHT_NORMAL, DWRITE_FONT_STRETCH_NORMAL,
                                               DWRITE_FONT_STYLE_NORMAL, &font)) &&
        font->IsSymbolFont() == FALSE)
      fonts.push_back(font);
  }
};

InstalledFonts::InstalledFonts() : listing_(std::make_unique<Listing>()) {}
InstalledFonts::~InstalledFonts() = default;

int InstalledFonts::count() const { return static_cast<int>(listing_->fonts.size()); }

std::optional<InstalledFonts::Font> InstalledFonts::with_letter(int rank, char32_t letter) const {
  IDWriteFont& font = *listing_->fonts[rank].Get();
  BOOL has_it = FALSE;
  font.HasCharacter(letter, &has_it);
  return has_it != FALSE ? file_of(font) : std::nullopt;
}

}  // namespace tickscope
