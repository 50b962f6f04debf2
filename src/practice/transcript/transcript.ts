import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { Channel } from "../discord/channels.ts";
import type { Change, Message } from "../discord/chat.ts";
import { controlsOf } from "../discord/controls.ts";
import { InputError } from "../discord/errors.ts";
import type { Upload } from "../discord/files.ts";
import type { Answer, Form } from "../discord/interactions.ts";
import { perform } from "../discord/lines.ts";
import type { StandIn } from "../discord/stand-in.ts";
import { printForm, printMessage } from "./plain-text.ts";

export interface TranscriptOptions {
  /** Resolves once the bot has finished its follow-ups and edits. */
  readonly settled?: () => Promise<void>;
  /** Where the paths of attached files start from. By default, the working directory. */
  readonly directory?: string;
}

type Changes = Map<Message, Change>;

/** Plays lines such as `p1: /roll pool:5D[2]` and `gm: [Difficult]`, and prints the bot's answers as plain text. */
export class Transcript {
  /** The messages posted or edited in answer to the last line, or printed by the last `news()`. */
  latest: Message[] = [];
  readonly #standIn: StandIn;
  readonly #options: TranscriptOptions;
  readonly #forms = new Map<string, Form>();
  readonly #printedBodies = new WeakMap<Message, string>();
  /** What the bot has handed out, so that a later line can attach it as someone would who had saved it. */
  readonly #saved = new Map<string, Upload>();
  #changes: Changes = new Map();

  constructor(standIn: StandIn, options: TranscriptOptions = {}) {
    this.#standIn = standIn;
    this.#options = options;
    standIn.chat.on("change", (change, message) => {
      for (const { name, bytes } of message.attachments) this.#saved.set(name, { name, bytes });
      const isNew = this.#changes.get(message) === "posted";
      if (isNew && change === "deleted") this.#changes.delete(message);
      else if (!isNew) this.#changes.set(message, change);
    });
  }

  /**
   * Performs one line and returns the answer. A press looks for the newest message with such a button,
   * `[Label]^2` for the one before, and `on` names the message outright. Words in quotes are ordinary chat.
   */
  async play(line: string, on?: Message): Promise<string> {
    if (/^\s*(#|$)/.test(line)) return "";
    const [, seat, where, text] = /^\s*(\w+)(?:\s+in\s+(dm|#[^:]+?))?\s*:\s*(\S.*?)\s*$/s.exec(line) ?? [];
    if (!seat || !text) {
      throw new InputError(`Cannot read "${line.trim()}". Write a line as "p1: /help" or "p1 in #side-table: [Roll]".`);
    }
    const visitor = this.#standIn.as(seat, where ?? on?.channel.path);
    const formKey = `${visitor.person.seat} ${visitor.channel.path}`;

    if (/^".*"$/s.test(text)) {
      this.#standIn.chat.chatter(visitor.channel);
      return "";
    }

    const unread = this.#takeChanges();
    try {
      const answer = await perform(visitor, text, {
        form: this.#forms.get(formKey),
        upload: (it) => this.#read(it),
        on,
        probes: true,
      });
      if (answer.kind === "form") this.#forms.set(formKey, answer.form);
      else if (text.startsWith("{")) this.#forms.delete(formKey);
      await this.#options.settled?.();
      const printed = [this.#printAnswer(answer), this.#printChanges(visitor.channel)].filter(Boolean);
      return printed.join("\n\n");
    } finally {
      this.#changes = new Map([...this.#changes, ...unread]);
    }
  }

  /** Prints the messages that have arrived on their own, such as reminders, since it was last asked. */
  news(): string {
    return this.#printChanges(this.#standIn.channels.open("table"));
  }

  #read(path: string): Upload {
    try {
      return { name: basename(path), bytes: readFileSync(resolve(this.#options.directory ?? ".", path)) };
    } catch (cause) {
      const saved = this.#saved.get(path);
      if (saved) return saved;
      throw new InputError(`Cannot read the file ${path}.`, { cause });
    }
  }

  #takeChanges(): Changes {
    const changes = this.#changes;
    this.#changes = new Map();
    return changes;
  }

  #printAnswer(answer: Answer): string {
    if (answer.kind === "silence") return "(the bot did not answer)";
    if (answer.kind === "form") return printForm(answer.form, this.#standIn);
    if (answer.kind !== "choices") return "";
    return answer.choices.map(({ name }) => `? ${name}`).join("\n") || "(no suggestions)";
  }

  #printChanges(here: Channel): string {
    const all = [...this.#takeChanges()];
    // Editing a public message while another is posted below it only tidies the old one away.
    const postedIn = all.flatMap(([{ onlyFor, channel }, change]) => (change === "posted" && !onlyFor ? channel : []));
    const changes = all.filter(
      ([{ onlyFor, channel }, change]) => change !== "edited" || onlyFor || !postedIn.includes(channel),
    );
    this.latest = changes.filter(([, change]) => change !== "deleted").map(([message]) => message);
    // Taking away an old message's buttons, or a used panel, is housekeeping: worth a line only when nothing else happened.
    const worthPrinting = changes.filter(([message, change]) =>
      change === "deleted" ? !message.onlyFor : change === "posted" || !this.#onlyRetired(message),
    );
    if (worthPrinting.length === 0 && changes.length > 0) return "(buttons removed)";
    return worthPrinting.map(([message, change]) => this.#print(message, change, here)).join("\n\n");
  }

  #onlyRetired(message: Message): boolean {
    const sameBody = this.#printedBodies.get(message) === printMessage(message, this.#standIn, { controls: false });
    return sameBody && controlsOf(message).every((control) => control.disabled);
  }

  #print(message: Message, change: Change, here: Channel): string {
    const { channel, onlyFor } = message;
    const notes = [
      change !== "posted" && change,
      channel !== here && (channel.recipient ? `in ${channel.recipient.seat}'s DM` : `in #${channel.path}`),
      onlyFor && `only ${onlyFor} sees this`,
    ].filter(Boolean);
    this.#printedBodies.set(message, printMessage(message, this.#standIn, { controls: false }));
    const heading = notes.length > 0 ? `(${notes.join(", ")})` : "";
    return [heading, change !== "deleted" && printMessage(message, this.#standIn)].filter(Boolean).join("\n");
  }
}
