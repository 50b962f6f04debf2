import { once } from "node:events";
import { z } from "zod";
import type { Message } from "../discord/chat.ts";
import { InputError } from "../discord/errors.ts";
import type { Upload } from "../discord/files.ts";
import type { Answer, Form } from "../discord/interactions.ts";
import { perform } from "../discord/lines.ts";
import type { FormBody } from "../discord/schemas.ts";
import type { StandIn } from "../discord/stand-in.ts";
import type { Visitor } from "../discord/visitor.ts";
import { type Hints, hintsFor } from "./hints.ts";

const longestThought = 30_000;

const line = z.string().max(20_000);
const uploads = z.array(z.object({ name: z.string().max(255), base64: z.string() })).default([]);

const request = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("open") }),
  z.object({ kind: z.literal("hints"), line }),
  z.object({ kind: z.literal("line"), line, uploads }),
  z.object({
    kind: z.literal("press"),
    message: z.string(),
    customId: z.string(),
    values: z.array(z.string()).default([]),
  }),
  z.object({
    kind: z.literal("submit"),
    values: z.record(z.string(), z.union([z.string(), z.array(z.string()), z.boolean()])),
  }),
]);

export const actionSchema = request.and(z.object({ seat: z.string(), channel: z.string() }));

/** What the page asks for, less the seat and channel that it is in. */
export type PageRequest = z.input<typeof request>;
type PageAction = z.infer<typeof actionSchema>;

/** Messages reach the page as events, so most actions have nothing to add. */
export interface Outcome {
  readonly hints?: Hints;
  readonly form?: FormBody;
  /** The answer was for this person alone, as a refusal is. */
  readonly private?: boolean;
}

function attached(files: z.infer<typeof uploads>, name: string): Upload {
  const file = files.find((it) => it.name === name);
  if (!file) throw new InputError(`${name} is not attached. Delete its name, then pick "Choose a file".`);
  return { name, bytes: Buffer.from(file.base64, "base64") };
}

/** Does what the person at the page asks, in whichever seat they have taken. */
export class PageActions {
  readonly #standIn: StandIn;
  readonly #forms = new Map<string, Form>();

  constructor(standIn: StandIn) {
    this.#standIn = standIn;
  }

  async take(action: PageAction): Promise<Outcome> {
    const visitor = this.#standIn.as(action.seat, action.channel);
    if (action.kind === "open") return {};
    if (action.kind === "hints") return { hints: await hintsFor(visitor, action.line) };

    const formKey = `${visitor.person.seat} ${visitor.channel.path}`;
    const answer = await this.#interact(visitor, action, this.#forms.get(formKey));
    if (answer.kind === "silence") throw new InputError("The bot did not answer in time. Its terminal may say why.");
    if (answer.kind === "replied" || answer.kind === "deferred")
      return { private: await this.#staysPrivate(answer.message) };
    if (answer.kind !== "form") return {};
    this.#forms.set(formKey, answer.form);
    const { source: _, ...form } = answer.form;
    return { form };
  }

  /** A slow bot defers in private, and deletes the placeholder if its answer turns out to be public. */
  async #staysPrivate(message: Message): Promise<boolean> {
    const { chat } = this.#standIn;
    const signal = AbortSignal.timeout(longestThought);
    while (message.onlyFor && message.thinking && chat.find(message.id) && !signal.aborted) {
      await once(chat, "change", { signal }).catch(() => undefined);
    }
    return message.onlyFor !== undefined && chat.find(message.id) !== undefined;
  }

  #interact(visitor: Visitor, action: Exclude<PageAction, { kind: "open" | "hints" }>, form?: Form): Promise<Answer> {
    if (action.kind === "line") {
      return perform(visitor, action.line.trim(), { form, upload: (name) => attached(action.uploads, name) });
    }
    if (action.kind === "submit") {
      if (!form) throw new InputError("That form has expired. Open it again.");
      return visitor.submit(form, action.values);
    }
    const message = this.#standIn.chat.find(action.message);
    if (!message) throw new InputError("That message is gone.");
    return visitor.press(message, action.customId, action.values);
  }
}
