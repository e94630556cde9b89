// Wasm interleaves opcodes with their operands, which hides the patterns of each from gzip. Sorted into one stream for
// each kind of byte, the same bytes compress about an eighth better. `unpack` runs in the page, and `pack` in the build.

const STREAMS = 9;
const [OTHER, SIZES, OPCODES, BRANCHES, CALLS, GETS, SETS, OFFSETS, CONSTANTS] = Array(STREAMS).keys();
const CODE_SECTION = 10;
/** A packed file is still a wasm module, of one custom section: its magic, version, id, size and the name "pack". */
const HEADER = [0, 97, 115, 109, 1, 0, 0, 0, 0, 128, 128, 128, 128, 0, 4, 112, 97, 99, 107];
const SIZE_AT = 9;
const NAME_AT = 14;
const FIRST_STREAM = HEADER.length + 4 * STREAMS;

/**
 * Goes through a module of `length` bytes in order. `move` is told each byte's stream and place, and gives its value.
 * Every byte is visited once whatever it is, so an instruction that is not known here costs only compression.
 * @param {number} length
 * @param {(stream: number, at: number) => number} move
 */
function walk(length, move) {
  let at = 0;
  /** @param {number} stream */
  const byte = (stream) => (at < length ? move(stream, at++) : 0);
  /** @param {number} stream @param {number} count */
  const bytes = (stream, count) => {
    for (const end = Math.min(at + count, length); at < end; ) byte(stream);
  };
  /** @param {number} stream */
  const number = (stream) => {
    let value = 0;
    for (let shift = 0, next = 128; next & 128; shift += 7) {
      next = byte(stream);
      value |= (next & 127) << shift;
    }
    return value >>> 0;
  };
  /** @param {number} stream @param {number} count */
  const numbers = (stream, count) => {
    for (let done = 0; done < count && at < length; done++) number(stream);
  };
  const instruction = () => {
    const opcode = byte(OPCODES);
    if (opcode === 0x20) number(GETS);
    else if (opcode === 0x21 || opcode === 0x22) number(SETS);
    else if (opcode === 0x41 || opcode === 0x42) number(CONSTANTS);
    else if (opcode >= 0x28 && opcode <= 0x3e) {
      // A load or a store, whose alignment all but follows from its opcode.
      number(OPCODES);
      number(OFFSETS);
    } else if (opcode === 0x10) number(CALLS);
    else if (opcode === 0x0c || opcode === 0x0d) number(BRANCHES);
    else if (opcode === 0x0e) numbers(BRANCHES, number(BRANCHES) + 1);
    else if (opcode === 0x43 || opcode === 0x44) bytes(CONSTANTS, opcode === 0x43 ? 4 : 8);
    else if (opcode === 0x11) numbers(OPCODES, 2);
    else if (opcode === 0xfc) numbers(OPCODES, number(OPCODES) === 10 ? 2 : 0);
    else if ((opcode >= 0x02 && opcode <= 0x04) || (opcode >= 0x23 && opcode <= 0x26)) number(OPCODES);
  };

  bytes(OTHER, 8);
  while (at < length) {
    const [section, size] = [byte(OTHER), number(OTHER)];
    if (section !== CODE_SECTION) bytes(OTHER, size);
    for (let bodies = section === CODE_SECTION ? number(SIZES) : 0; bodies > 0 && at < length; bodies--) {
      const end = Math.min(number(SIZES) + at, length);
      numbers(OPCODES, 2 * number(OPCODES));
      while (at < end) instruction();
    }
  }
}

/** @param {Uint8Array} module */
export function pack(module) {
  /** @type {number[][]} */
  const streams = Array.from({ length: STREAMS }, () => []);
  walk(module.length, (stream, at) => {
    streams[stream].push(module[at]);
    return module[at];
  });
  const file = new Uint8Array(FIRST_STREAM + module.length);
  file.set(HEADER);
  for (let digit = 0; digit < 4; digit++) file[SIZE_AT + digit] |= ((file.length - NAME_AT) >> (7 * digit)) & 127;
  let start = FIRST_STREAM;
  for (const [index, stream] of streams.entries()) {
    new DataView(file.buffer).setUint32(HEADER.length + 4 * index, start);
    file.set(stream, start);
    start += stream.length;
  }
  return file;
}

/**
 * Gives back the module, byte for byte. Anything that `pack` did not make is left for the browser to judge.
 * @param {Uint8Array} file
 */
export function unpack(file) {
  const isPacked = HEADER.every((value, at) => at < NAME_AT || file[at] === value) && file.length >= FIRST_STREAM;
  if (!isPacked) return file;
  const table = new DataView(file.buffer, file.byteOffset + HEADER.length);
  const next = Uint32Array.from({ length: STREAMS }, (_, index) => table.getUint32(4 * index));
  const module = new Uint8Array(file.length - FIRST_STREAM);
  walk(module.length, (stream, at) => {
    module[at] = file[next[stream]++];
    return module[at];
  });
  return module;
}
