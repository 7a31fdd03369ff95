#include "engine/report/html.h"

#include "engine/format/printable.h"

namespace tickscope::html {

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : printable(text)) {
    switch (c) {
      case '&': safe += "&amp;"; break;
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '"': safe += "&quot;"; break;
      case '\'': safe += "&#39;"; break;
      default: safe += c;
    }
  }
  return safe;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i)
      bits = bits << 8 | (i < group.size() ? static_cast<std::uint8_t>(group[i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

std::string_view style_sheet() {
  return R"(
:root { color-scheme: dark; --page: #15171b; --card: #1e2127; --line: #333842; --text: #e4e7ec; --dim: #9aa2af;
  --agreed: #5dbb84; --denied: #ef6f6c; --gifted: #b58cf5; --unknown: #6b7380; --amber: #f2b544; --cyan: #4cc9e8 }
* { box-sizing: border-box }
body { margin: 0 auto; padding: 2.5rem 1.25rem; max-width: 72rem; background: var(--page); color: var(--text);
  font: 15px/1.5 Inter, system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 1.7rem }
h2 { margin: 2.5rem 0 .75rem; font-size: 1.2rem }
h3 { margin: 0 0 .5rem; font-size: .95rem }
p { margin: .5rem 0 }
code { font: .88em "JetBrains Mono", ui-monospace, monospace }
.dim, th, footer { color: var(--dim) }
.grid { display: grid; gap: 1rem; margin: 1rem 0; grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr)) }
.figures { display: grid; gap: 1rem; margin: 1.5rem 0 1rem; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)) }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 8px; padding: 1rem; overflow-x: auto }
body > .card + .card { margin-top: 1rem }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; margin: 1rem 0 }
a { color: var(--cyan) }
.figures b { display: block; font-size: 1.9rem; line-height: 1.2 }
.callout { border-left: 3px solid var(--cyan); margin: 1rem 0 }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .35rem .6rem; text-align: left; vertical-align: top; overflow-wrap: normal }
th { font-size: .85rem; font-weight: 500 }
td { border-top: 1px solid var(--line) }
.n { text-align: right } .n, .w { white-space: nowrap }
.agreed { color: var(--agreed) } .denied { color: var(--denied) } .gifted { color: var(--gifted) }
.unknown { color: var(--unknown) } .warning, .half-rtt { color: var(--amber) }
.view { color: var(--cyan) } .full-rtt { color: var(--gifted) } .none { color: var(--dim) }
img, svg { display: block; width: 100%; height: auto }
img { margin-bottom: .75rem; border-radius: 4px }
svg text { fill: var(--dim); font-size: 11px; text-anchor: middle }
svg .end { text-anchor: end } svg .start { text-anchor: start }
svg rect, svg circle { fill: currentColor }
svg line { stroke: var(--line) }
svg polyline { fill: none; stroke: currentColor; stroke-width: 2 }
summary { cursor: pointer }
footer { margin-top: 2.5rem; font-size: .85rem }
)";
}

}  // namespace tickscope::html
