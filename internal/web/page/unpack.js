// Reads the .lzma format, as Go's package shrink writes it: with no position as
// a context, and the size in its header.

const [headerSize, shortest, literalStates, evenChance] = [13, 2, 7, 1024];
const [firstSlot, endSlot, alignBits] = [4, 14, 4];
const afterLiteral = [0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5];

/** @param {number} count */
const chances = (count) => new Uint16Array(count).fill(evenChance);

/** Follows an interval that each bit narrows. Its numbers have 32 bits without a sign, and are kept as signed ones. */
class BitReader {
  width = -1;
  at = headerSize + 5;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.code = new DataView(bytes.buffer, bytes.byteOffset).getInt32(headerSize + 1);
  }

  /** @param {Uint16Array} chances of a 0, in 2048ths @param {number} i */
  bit(chances, i) {
    const zero = chances[i];
    const bound = Math.imul(this.width >>> 11, zero);
    const bit = this.code >>> 0 < bound >>> 0 ? 0 : 1;
    if (bit === 0) {
      this.width = bound;
      chances[i] = zero + ((2048 - zero) >> 5);
    } else {
      this.width = (this.width - bound) | 0;
      this.code = (this.code - bound) | 0;
      chances[i] = zero - (zero >> 5);
    }
    this.#widen();
    return bit;
  }

  /** Reads bits from the highest. @param {Uint16Array} chances @param {number} base @param {number} count */
  tree(chances, base, count) {
    let node = 1;
    for (let i = 0; i < count; i++) node = (node << 1) | this.bit(chances, base + node);
    return node - (1 << count);
  }

  /** Reads bits from the lowest. @param {Uint16Array} chances @param {number} base @param {number} count */
  reverseTree(chances, base, count) {
    const reversed = this.tree(chances, base, count);
    let value = 0;
    for (let i = 0; i < count; i++) value = (value << 1) | ((reversed >> i) & 1);
    return value;
  }

  /** @param {number} count */
  evenBits(count) {
    let value = 0;
    for (let i = 0; i < count; i++) {
      this.width >>>= 1;
      const bit = this.code >>> 0 < this.width ? 0 : 1;
      this.code = (this.code - bit * this.width) | 0;
      value = (value << 1) | bit;
      this.#widen();
    }
    return value;
  }

  /** Reads a byte, with an expected one as a context until a bit differs. @param {Uint16Array} chances @param {number} base @param {number} expected */
  byteLike(chances, base, expected) {
    let node = 1;
    for (let i = 7, agreeing = true; i >= 0; i--) {
      const guess = (expected >> i) & 1;
      const bit = this.bit(chances, base + node + (agreeing ? (1 + guess) << 8 : 0));
      agreeing &&= bit === guess;
      node = (node << 1) | bit;
    }
    return node & 0xff;
  }

  /** Reads a length, less the shortest. @param {Uint16Array} chances two for its range, and then a tree for each */
  length(chances) {
    if (!this.bit(chances, 0)) return this.tree(chances, 2, 3);
    return this.bit(chances, 1) ? 16 + this.tree(chances, 18, 8) : 8 + this.tree(chances, 10, 3);
  }

  #widen() {
    if (this.width >>> 24 !== 0) return;
    this.width <<= 8;
    this.code = (this.code << 8) | this.bytes[this.at++];
  }
}

/** @param {Uint8Array} packed */
// biome-ignore lint/correctness/noUnusedVariables: worker.js imports this script
function unpack(packed) {
  const damaged = new Error("its download is damaged or cut short");
  const contextBits = packed[0];
  if (packed.length < headerSize + 5 || contextBits > 8) throw damaged;
  const [reader, out] = [
    new BitReader(packed),
    new Uint8Array(new DataView(packed.buffer, packed.byteOffset).getUint32(5, true)),
  ];
  const [isRepeat, isRecent, isLong, isOlder] = [chances(12), chances(12), chances(12), chances(3 * 12)];
  const [literals, newLength, recentLength] = [chances(0x300 << contextBits), chances(274), chances(274)];
  const [slots, lowBits, align] = [chances(4 * 64), chances(115), chances(1 << alignBits)];
  const recent = new Int32Array(4);

  /** Reads a distance, less one. @param {number} length */
  function distance(length) {
    const slot = reader.tree(slots, 64 * Math.min(length - shortest, 3), 6);
    if (slot < firstSlot) return slot;
    const more = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << more;
    if (slot < endSlot) return base + reader.reverseTree(lowBits, base - slot, more);
    return base + (reader.evenBits(more - alignBits) << alignBits) + reader.reverseTree(align, 0, alignBits);
  }

  for (let at = 0, state = 0; at < out.length && reader.at <= packed.length; ) {
    if (!reader.bit(isRepeat, state)) {
      const base = at > 0 ? 0x300 * (out[at - 1] >> (8 - contextBits)) : 0;
      out[at] = state < literalStates ? reader.tree(literals, base, 8) : reader.byteLike(literals, base, out[at - recent[0] - 1]);
      state = afterLiteral[state];
      at++;
      continue;
    }
    const isNew = !reader.bit(isRecent, state);
    let age = isNew ? 3 : 0;
    while (age < 3 && reader.bit(isOlder, 12 * age + state)) age++;
    const single = age === 0 && !reader.bit(isLong, state);
    const length = single ? 1 : shortest + reader.length(isNew ? newLength : recentLength);
    const back = isNew ? distance(length) : recent[age];
    for (; age > 0; age--) recent[age] = recent[age - 1];
    recent[0] = back;
    state = state < literalStates ? (isNew ? 7 : single ? 9 : 8) : isNew ? 10 : 11;
    if (back < 0 || back >= at) throw damaged;
    for (const end = at + length; at < end; at++) out[at] = out[at - back - 1];
  }
  if (reader.at > packed.length || reader.code !== 0) throw damaged;
  return out;
}
