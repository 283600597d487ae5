// Unpacks DEFLATE (RFC 1951), since Safari has no DecompressionStream before 16.4. The input is our own, and sound.

const LENGTHS_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
const END_OF_BLOCK = 256;

/** A Huffman code from its symbols' lengths: how many codes have each length, and the symbols in order. */
function codeOf(lengths) {
  const counts = new Array(16).fill(0);
  for (const length of lengths) counts[length]++;
  const used = [...lengths.keys()].filter((symbol) => lengths[symbol]);
  return { counts, symbols: used.sort((one, other) => lengths[one] - lengths[other] || one - other) };
}

const FIXED = [
  codeOf(Array.from({ length: 288 }, (_, symbol) => (symbol < 144 ? 8 : symbol < 256 ? 9 : symbol < 280 ? 7 : 8))),
  codeOf(new Array(30).fill(5)),
];

/** @param {Uint8Array} packed */
export function inflate(packed) {
  let output = new Uint8Array(8 * packed.length + 258);
  let [at, size] = [0, 0];

  function bits(count) {
    let value = 0;
    for (let place = 0; place < count; place++, at++) value |= ((packed[at >> 3] >> (at & 7)) & 1) << place;
    return value;
  }

  function symbolOf({ counts, symbols }) {
    for (let length = 1, rank = 0, shorter = 0; length < 16; length++) {
      rank = 2 * rank + bits(1);
      if (rank < counts[length]) return symbols[shorter + rank];
      rank -= counts[length];
      shorter += counts[length];
    }
    throw new Error("This file is damaged.");
  }

  function put(byte) {
    if (size === output.length) {
      const full = output;
      output = new Uint8Array(2 * size);
      output.set(full);
    }
    output[size++] = byte;
  }

  /** Lengths and distances grow by powers of two, with `2 ** shift` symbols to each power. */
  function amount(symbol, shift) {
    const extra = (symbol >> shift) - 1;
    return extra < 1 ? symbol : (((1 << shift) + (symbol % (1 << shift))) << extra) + bits(extra);
  }

  function readCodes() {
    const [literals, distances, given] = [bits(5) + 257, bits(5) + 1, bits(4) + 4];
    const ofLengths = new Array(19).fill(0);
    for (const symbol of LENGTHS_ORDER.slice(0, given)) ofLengths[symbol] = bits(3);
    const [code, lengths] = [codeOf(ofLengths), []];
    while (lengths.length < literals + distances) {
      const symbol = symbolOf(code);
      const times = symbol < 16 ? 1 : symbol === 16 ? 3 + bits(2) : symbol === 17 ? 3 + bits(3) : 11 + bits(7);
      lengths.push(...new Array(times).fill(symbol < 16 ? symbol : symbol === 16 ? lengths[lengths.length - 1] : 0));
    }
    return [codeOf(lengths.slice(0, literals)), codeOf(lengths.slice(literals))];
  }

  function readCoded(codes) {
    const [literals, distances] = codes;
    for (let symbol = symbolOf(literals); symbol !== END_OF_BLOCK; symbol = symbolOf(literals)) {
      if (symbol < END_OF_BLOCK) {
        put(symbol);
      } else {
        const length = symbol === 285 ? 258 : 3 + amount(symbol - 257, 2);
        const back = 1 + amount(symbolOf(distances), 1);
        for (let copied = 0; copied < length; copied++) put(output[size - back]);
      }
    }
  }

  function readStored() {
    at = (at + 7) & ~7;
    const length = bits(16);
    at += 16;
    for (let copied = 0; copied < length; copied++) put(bits(8));
  }

  for (let last = 0; !last; ) {
    last = bits(1);
    const kind = bits(2);
    if (kind) readCoded(kind === 1 ? FIXED : readCodes());
    else readStored();
  }
  return output.subarray(0, size);
}
