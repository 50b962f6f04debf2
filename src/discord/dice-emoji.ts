import type { ApplicationEmojiManager } from "discord.js";
import type { Logger } from "pino";
import { job } from "../table/workers/pool.ts";
import type paintFaces from "../views/map/canvas/dice.ts";
import { FACES } from "../views/map/dice-faces.ts";
import { summaryOf } from "./logging.ts";

const paintJob = job<typeof paintFaces>("src/views/map/canvas/dice.ts");

/** The dice's faces, as the application's own emoji. Discord keeps them, so each is drawn and uploaded once. */
export class DiceEmoji {
  /** Filled only when every face is there, so that no row is half digits. */
  readonly ids = new Map<string, string>();
  readonly #log: Logger;

  constructor(log: Logger) {
    this.#log = log;
  }

  /** Looks the faces up, and with `upload` adds those that are missing. If that fails, dice stay digits. */
  async load(emojis: ApplicationEmojiManager, { upload }: { upload: boolean }): Promise<void> {
    if (this.ids.size > 0) return;
    try {
      const items = [...(await emojis.fetch(undefined, { cache: false })).values()];
      const missing = FACES.filter((face) => !items.some(({ name }) => name === face.name));
      if (missing.length > 0 && !upload) return;
      const pictures = missing.length > 0 ? await paintJob.run(missing) : [];
      for (const [index, picture] of pictures.entries()) {
        const attachment = `data:image/png;base64,${Buffer.from(picture).toString("base64")}`;
        items.push(await emojis.create({ name: missing[index]?.name ?? "", attachment }));
      }
      for (const { name, id } of items) if (FACES.some((face) => face.name === name)) this.ids.set(name, id);
    } catch (error) {
      this.#log.warn(summaryOf(error), "The dice's faces could not be loaded, so dice are shown as digits");
    }
  }
}
