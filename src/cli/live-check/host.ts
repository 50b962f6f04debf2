import { EventEmitter, once } from "node:events";
import {
  type ButtonInteraction,
  type Client,
  Events,
  type Interaction,
  MessageFlags,
  type ModalSubmitInteraction,
} from "discord.js";

export type Deed = ButtonInteraction | ModalSubmitInteraction;

/** Where the check is run from. */
export interface Terminal {
  print(line: string): void;
  stop: AbortSignal;
}

/** The person who is pinged, and what they press. Anything that is not this run's is left alone. */
export class Host {
  readonly id: string;
  /** How long each thing that they are asked to do is waited for. */
  readonly seconds: number;
  readonly #prefix: string;
  readonly #terminal: Terminal;
  readonly #heard = new Set<string>();
  readonly #queue: Deed[] = [];
  readonly #arrivals = new EventEmitter();

  constructor(client: Client, terminal: Terminal, options: { id: string; seconds: number; run: string }) {
    this.id = options.id;
    this.seconds = options.seconds;
    this.#prefix = `doctor:${options.run}:`;
    this.#terminal = terminal;
    client.on(Events.InteractionCreate, (interaction) => this.#hear(interaction));
  }

  customId(step: string, detail = ""): string {
    return `${this.#prefix}${step}:${detail}`;
  }

  read({ customId }: Deed): { step: string; detail: string } {
    const [step = "", detail = ""] = customId.slice(this.#prefix.length).split(":");
    return { step, detail };
  }

  /** Says what to do. Gives back the deadline, which also passes if the check is stopped. */
  ask(what: string): AbortSignal {
    const { print, stop } = this.#terminal;
    print(`\n>>> ${what} Waiting up to ${this.seconds} s.\n`);
    const deadline = new AbortController();
    setTimeout(() => deadline.abort(), this.seconds * 1000).unref();
    if (stop.aborted) deadline.abort();
    stop.addEventListener("abort", () => deadline.abort());
    return deadline.signal;
  }

  /** Their next deed at one of these steps, or null at the deadline. */
  async next(deadline: AbortSignal, ...steps: string[]): Promise<Deed | null> {
    while (!deadline.aborted) {
      const deed = this.#queue.shift();
      if (!deed) await once(this.#arrivals, "deed", { signal: deadline }).catch(() => {});
      else if (steps.includes(this.read(deed).step)) return deed;
      // A double tap, which would otherwise show as a failure.
      else void deed.deferUpdate().catch(() => {});
    }
    return null;
  }

  #hear(deed: Interaction): void {
    if (!(deed.isButton() || deed.isModalSubmit()) || !deed.customId.startsWith(this.#prefix)) return;
    // The gateway may deliver an event twice.
    if (this.#heard.has(deed.id)) return;
    this.#heard.add(deed.id);
    if (deed.user.id === this.id) {
      this.#queue.push(deed);
      this.#arrivals.emit("deed");
    } else {
      const content = `This check is for <@${this.id}>. To answer it yourself, run it with \`--ping ${deed.user.id}\`.`;
      void deed.reply({ content, flags: MessageFlags.Ephemeral, allowedMentions: { parse: [] } }).catch(() => {});
    }
  }
}
