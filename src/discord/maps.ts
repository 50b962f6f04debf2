import { LRUCache } from "lru-cache";
import { hashOf } from "../records/table.ts";
import type { MapPicture } from "../views/map/picture.ts";
import type { KeptMap } from "../views/message/reply.ts";
import type { Painter } from "./sending.ts";

/** So many games' latest maps are kept, at some 50 KB each; or fewer, since one over a picture can take a MB. */
const KEPT = 100;
const KEPT_BYTES = 16 * 1024 * 1024;

export interface Drawing {
  hash: string;
  png: Buffer;
}

/** What a game's card was last given: which drawing, and Discord's copy of it. */
export interface Hung {
  messageId: string;
  hash: string | undefined;
  map: KeptMap | null;
}

/** Draws a game's map, unless it is the same as the last time. */
export class Maps {
  /** By game. */
  readonly hung = new LRUCache<string, Hung>({ max: 10 * KEPT });
  readonly #painter: Painter;
  readonly #latest = new LRUCache<string, Drawing>({
    max: KEPT,
    maxSize: KEPT_BYTES,
    sizeCalculation: ({ png }) => png.length + 1,
  });

  constructor(painter: Painter) {
    this.#painter = painter;
  }

  async draw(gameId: string, compose: () => MapPicture): Promise<Drawing> {
    const picture = compose();
    const hash = hashOf(JSON.stringify(picture));
    const last = this.#latest.get(gameId);
    const drawing = last?.hash === hash ? last : { hash, png: await this.#painter.draw(picture) };
    this.#latest.set(gameId, drawing);
    return drawing;
  }
}
