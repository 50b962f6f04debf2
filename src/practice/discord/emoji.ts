import { z } from "zod";
import { apiError, validated } from "./errors.ts";
import type { Upload } from "./files.ts";
import { stableId } from "./ids.ts";
import { people, wireUser } from "./people.ts";

const mostEmoji = 2000;
const sizeLimit = 256 * 1024;

const emojiSchema = z.object({
  name: z.string().regex(/^\w{2,32}$/),
  image: z.string().regex(/^data:image\/(png|jpe?g|gif|webp);base64,/, "is not a data URI of a picture"),
});

/** The application's own emoji. Ids follow from names, so a saved chat finds its pictures after a restart. */
export class Emoji {
  readonly #byId = new Map<string, { name: string; picture: Upload }>();

  list(): object[] {
    return [...this.#byId.keys()].map((id) => this.#wire(id));
  }

  create(body: unknown): object {
    const { name, image } = validated(emojiSchema, body);
    const [, format, base64 = ""] = /^data:image\/(\w+);base64,(.*)$/s.exec(image) ?? [];
    const bytes = Buffer.from(base64, "base64");
    const id = stableId(`:${name}:`);
    if (bytes.length > sizeLimit) throw apiError(50035, "image is larger than 256 KiB");
    if (this.#byId.has(id)) throw apiError(50035, "name is taken by another of the application's emoji");
    if (this.#byId.size >= mostEmoji) throw apiError(30008);
    this.#byId.set(id, { name, picture: { name: `${name}.${format}`, bytes } });
    return this.#wire(id);
  }

  pictureOf(id: string): Upload | undefined {
    return this.#byId.get(id)?.picture;
  }

  #wire(id: string): object {
    const flags = { require_colons: true, managed: false, animated: false, available: true };
    return { id, name: this.#byId.get(id)?.name, roles: [], user: wireUser(people.cliffhanger), ...flags };
  }
}
