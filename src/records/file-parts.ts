import { LIMITS } from "../rules/text/limits.ts";
import { refuse } from "../rules/text/refusal.ts";

/** What a file may hold beside its heading. With that it can be imported, and is within Discord's 10 MiB. */
export const PART_BYTES = LIMITS.gameBytes - 4096;

/** One file of something that may take several. */
export interface Part {
  bytes: Buffer;
  part: number;
  parts: number;
}

/** Deals pieces into files from the first on, so that full files stay the same as a game grows. Keeps only one. */
export class PartSplitter {
  /** How many pieces come before each part. */
  readonly starts = [0];
  readonly kept: Buffer[] = [];
  readonly #wanted: number;
  #pieces = 0;
  #bytes = 0;

  constructor(wanted: number) {
    this.#wanted = wanted;
  }

  add(piece: Buffer): void {
    if (this.#bytes > 0 && this.#bytes + piece.length > PART_BYTES) {
      this.starts.push(this.#pieces);
      this.#bytes = 0;
    }
    this.#pieces++;
    this.#bytes += piece.length;
    if (this.starts.length === this.#wanted) this.kept.push(piece);
  }
}

/** The newest pieces that fit in so many bytes. */
export class Tail {
  /** How many have been let go. */
  dropped = 0;
  bytes = 0;
  readonly #pieces = new Map<number, Buffer>();

  add(piece: Buffer, room: number): void {
    this.#pieces.set(this.dropped + this.#pieces.size, piece);
    this.bytes += piece.length;
    this.trim(room);
  }

  trim(room: number): void {
    while (this.bytes > room && this.#pieces.size > 0) {
      this.bytes -= this.#pieces.get(this.dropped)?.length ?? 0;
      this.#pieces.delete(this.dropped++);
    }
  }

  get pieces(): Buffer[] {
    return [...this.#pieces.values()];
  }
}

export function requirePart(part: number, parts: number): void {
  if (part > parts)
    refuse(`There is no part ${part}: ${parts === 1 ? "it all fits in one file" : `the last is ${parts}`}.`);
}
