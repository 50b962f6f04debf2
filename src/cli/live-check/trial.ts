import {
  type APIMessage,
  type ButtonInteraction,
  type GuildTextBasedChannel,
  type InternalRequest,
  type ModalSubmitInteraction,
  REST,
} from "discord.js";
import type { Application } from "../../discord/registering.ts";
import type { Sender } from "../../discord/sending.ts";
import type { Allowed } from "../../views/message/reply.ts";
import type { Host } from "./host.ts";
import type { Litter } from "./litter.ts";

/** The bot keeps little of what Discord answers. This keeps all of the last answer, so that it can be looked over. */
export class Witness extends REST {
  last: unknown;

  override async request(options: InternalRequest): Promise<unknown> {
    this.last = await super.request(options);
    return this.last;
  }
}

/** One run of the check: where it is, and what it has made so far. */
export interface Trial {
  /** Marks this run's nonces and buttons. */
  readonly id: string;
  readonly application: Application;
  readonly channel: GuildTextBasedChannel;
  readonly sender: Sender & { rest: Witness };
  readonly host: Host;
  readonly litter: Litter;
  allowed: Allowed;
  /** One message as Discord gave it back: when it was posted, when it became a card, and when it was edited again. */
  ping?: APIMessage;
  card?: APIMessage;
  edited?: APIMessage;
  /** The attachment that an edit can keep. */
  mapId?: string | undefined;
  threadId?: string;
  /** The host's first press, and their form. */
  press?: ButtonInteraction;
  form?: ModalSubmitInteraction;
  /** What they said that the card shows. */
  sight?: string;
  /** Whether they have been given the button for that. */
  offersForm?: boolean;
  offersClose?: boolean;
}

/** Something that the bot takes Discord to do. */
export interface Assumption {
  name: string;
  claim: string;
  /** What it means for players if it is broken, and what to do. */
  advice: string;
  /** Gives back what Discord answered, if it holds. */
  test(trial: Trial): Promise<string> | string;
}

/** Its message is what Discord answered. */
export class Broken extends Error {}

/** Its message says why. */
export class NotTried extends Error {}

export function broken(answer: string): never {
  throw new Broken(answer);
}

export function notTried(why: string): never {
  throw new NotTried(why);
}

export const REPORT = "Report this line to whoever maintains your Cliffhanger.";
