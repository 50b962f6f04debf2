export interface Still {
  /** As the canvas encodes one: a head, one frame with its own palette, and a closing byte. */
  gif: Buffer;
  milliseconds: number;
}

/** The signature, the size, and a shared palette of two colours, which no frame uses. */
const HEAD = 19;
/** Where a frame holds its delay, in hundredths of a second. */
const DELAY_AT = 4;
const LOOP_FOR_EVER = Buffer.from("\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0", "latin1");
const END = Buffer.from(";");

/**
 * Joins GIFs of one size into an animated one. The canvas's own `GifEncoder` gives the same bytes, but takes raw pixels:
 * 2 MiB a frame, outside the collector's sight, which each thread that has drawn a replay then keeps.
 */
export function animated(stills: readonly Still[]): Buffer {
  const head = stills.slice(0, 1).map(({ gif }) => gif.subarray(0, HEAD));
  const frames = stills.map(({ gif, milliseconds }) => {
    const frame = Buffer.from(gif.subarray(HEAD, -END.length));
    frame.writeUInt16LE(milliseconds / 10, DELAY_AT);
    return frame;
  });
  return Buffer.concat([...head, LOOP_FOR_EVER, ...frames, END]);
}
