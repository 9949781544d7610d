// Most of Python's memory is zeros, and storage is slow. This keeps only the pages that hold something.

const PAGE = 4096; // bytes

/**
 * The length, then a byte for each page that says whether it follows, then those pages.
 * @param {Uint8Array<ArrayBuffer>} bytes a whole buffer, whose length is a multiple of four
 */
export function withoutZeros(bytes) {
  const words = new Uint32Array(bytes.buffer);
  const isKept = new Uint8Array(Math.ceil(bytes.length / PAGE));
  for (let page = 0; page < isKept.length; page++) {
    const end = Math.min(((page + 1) * PAGE) / 4, words.length);
    let at = (page * PAGE) / 4;
    while (at < end && !words[at]) at++;
    if (at < end) isKept[page] = 1;
  }
  const runs = [...runsIn(isKept)].map(([start, end]) => bytes.subarray(start, end));
  return new Blob([Uint32Array.of(bytes.length), isKept, ...runs]);
}

/** @param {ArrayBuffer} kept */
export function withZeros(kept) {
  const bytes = new Uint8Array(new DataView(kept).getUint32(0, true));
  const isKept = new Uint8Array(kept, 4, Math.ceil(bytes.length / PAGE));
  let at = 4 + isKept.length;
  for (const [start, end] of runsIn(isKept)) {
    const length = Math.min(end, bytes.length) - start;
    bytes.set(new Uint8Array(kept, at, length), start);
    at += length;
  }
  return bytes;
}

/**
 * The first byte of each row of kept pages, and the byte after it.
 * @param {Uint8Array} isKept
 */
function* runsIn(isKept) {
  for (let first = isKept.indexOf(1); first >= 0; ) {
    const gap = isKept.indexOf(0, first);
    const end = gap < 0 ? isKept.length : gap;
    yield [first * PAGE, end * PAGE];
    first = isKept.indexOf(1, end);
  }
}
