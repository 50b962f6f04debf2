import type { ModalBuilder } from "@discordjs/builders";
import type { Outcome } from "../table/closing.ts";
import type { Caller, Tables } from "../table/tables.ts";
import type { Reply } from "../views/message/reply.ts";

/** One use of a command, a button or a form. */
export interface Call {
  caller: Caller;
  tables: Tables;
  /** The permissions that the bot should have in this channel and does not, by their names in Discord. */
  lacking(): string[];
  /** This is a private thread, and Discord has not said that the bot is in it. */
  uninvited(): boolean;
}

export type Response =
  | Reply
  /** A stored change, to be announced. `aside` is for its maker alone. */
  | (Outcome & { aside?: Reply | null })
  | { form: ModalBuilder }
  /** Takes the place of the private message whose button was pressed. */
  | { replace: Reply };
