// Names a key as shortcuts are written, on any layout of keyboard.
#pragma once

#include <SDL.h>

#include <string>
#include <string_view>

namespace tickscope {

/// SDL's keycode is what the layout prints on the key, and its scancode is the key's place on a US keyboard.
/// This gives the key that shortcuts mean: the printed one if that is a Latin letter or one of their signs,
/// and otherwise the one that a US keyboard has there.
SDL_Keysym shortcut_key(SDL_Keysym pressed);

/// Such as "Ctrl+Shift+S". `typed` is the text that the press gave, which wins if it is one of the shortcuts'
/// signs: a French keyboard has "." only with Shift, and a German one "[" only with AltGr.
std::string shortcut_name(const SDL_Keysym& key, std::string_view typed);

}  // namespace tickscope
