// Gathers a frame's rows as numbers, and makes them into text. That takes longer than all the rest of recording, so it
// is left to the sink, which may do it later or on another thread.
/** @import { Piece, Rows } from "./internal.js" */

/** Its memory is used again for each frame. */
export class RowList {
  values = new Float64Array(256);
  length = 0;
  names = "";

  /** @param {number} count How many more values it must have room for. */
  reserve(count) {
    if (this.length + count > this.values.length) {
      const larger = new Float64Array(2 * (this.length + count));
      larger.set(this.values);
      this.values = larger;
    }
    return this.values;
  }

  /** @type {(idsPerRow: number) => Rows} */
  take(idsPerRow) {
    const rows = { values: this.values.subarray(0, this.length), idsPerRow, names: this.names };
    this.length = 0;
    this.names = "";
    return rows;
  }
}

/**
 * Writes rows as JSON, each number as the 32-bit float that the reader will keep, which nine digits identify. A worker
 * thread runs this function's source, so it may use nothing else of this package.
 * @type {(values: Float64Array, idsPerRow: number, names: Uint8Array) => Uint8Array}
 */
export function encodeRows(values, idsPerRow, names) {
  const [comma, minus, dot, zero, open, close, newline] = [44, 45, 46, 48, 91, 93, 10];
  const powers = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
  const out = new Uint8Array(values.length * 20 + names.length);
  let [at, nameAt] = [0, 0];
  for (let i = 0; i < values.length; ) {
    if (i > 0) out[at++] = comma;
    out[at++] = open;
    const firstNumber = i + 1 + idsPerRow;
    const end = firstNumber + values[i];
    for (++i; i < end; ++i) {
      const isId = i < firstNumber;
      const value = isId ? values[i] : Math.fround(values[i]);
      const size = Math.abs(value);
      if (isId && Number.isNaN(value)) {
        while (names[nameAt] !== newline) out[at++] = names[nameAt++];
        ++nameAt;
      } else if (size === 0) {
        out[at++] = zero;
      } else if (size >= 1e-6 && size < 1e9) {
        if (value < 0) out[at++] = minus;
        let decimals = size < 1 ? 9 : size < 1e4 ? 5 : 0;
        while (decimals < 14 && size * powers[decimals] < 1e8) ++decimals;
        let digits = Math.round(size * powers[decimals]) | 0;
        for (; decimals > 0 && digits % 10 === 0; --decimals) digits = (digits / 10) | 0;
        let count = decimals + 1;
        while (count < 10 && digits >= powers[count]) ++count;
        at += count + (decimals > 0 ? 1 : 0);
        for (let place = 0, to = at; place < count; ++place, digits = (digits / 10) | 0) {
          if (place > 0 && place === decimals) out[--to] = dot;
          out[--to] = zero + (digits % 10);
        }
      } else {
        const text = isId ? String(value) : size < Infinity ? value.toExponential(8) : "null";
        for (let k = 0; k < text.length; ++k) out[at++] = text.charCodeAt(k);
      }
      out[at++] = i + 1 < end ? comma : close;
    }
  }
  return out.subarray(0, at);
}

const utf8 = new TextEncoder();

/** @type {(piece: Piece) => Uint8Array} */
const encode = (piece) =>
  typeof piece === "string" ? utf8.encode(piece) : encodeRows(piece.values, piece.idsPerRow, utf8.encode(piece.names));

/** @param {Uint8Array[]} parts */
export function joined(parts) {
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
  return bytes;
}

/** @param {Piece[]} pieces */
export const bytesOf = (pieces) => joined(pieces.map(encode));

/** @type {(piece: Piece) => Piece} A piece that stays valid. */
export const kept = (piece) => (typeof piece === "string" ? piece : { ...piece, values: piece.values.slice() });
