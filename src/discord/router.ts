import {
  type AutocompleteInteraction,
  type ChatInputCommandInteraction,
  ComponentType,
  type Interaction,
  type MessageComponentInteraction,
  type ModalData,
  type RepliableInteraction,
} from "discord.js";
import { LRUCache } from "lru-cache";
import type { Call, Response } from "../interaction/call.ts";
import type { Action, Command } from "../interaction/command.ts";
import { valuesOf } from "../interaction/command.ts";
import { personOf } from "../interaction/options.ts";
import { pressed, submitted } from "../interaction/pressing.ts";
import { bestMatches } from "../interaction/suggest.ts";
import { type Person, publicView, tableSeenBy } from "../records/seats.ts";
import { UnreadableGame, unlessUnreadable } from "../records/table.ts";
import { Refusal, refuse } from "../rules/text/refusal.ts";
import { Repeated } from "../table/core/errors.ts";
import type { Outcome } from "../table/core/finish.ts";
import type { Tables } from "../table/core/tables.ts";
import { readPress } from "../views/message/presses.ts";
import type { Reply } from "../views/message/reply.ts";
import { whisper } from "../views/message/reply.ts";
import { confide } from "../views/turn/announcement.ts";
import { afterAnswering } from "../views/turn/asked.ts";
import { trackerEcho } from "../views/turn/tracker.ts";
import { Allowance } from "./allowance.ts";
import type { Afterwards, Announcer } from "./announcer.ts";
import { callOf, isLockedOut } from "./caller.ts";
import { explain } from "./failures.ts";
import { summaryOf } from "./logging.ts";
import { idOfForm, Responder } from "./responder.ts";
import type { Sender } from "./sending.ts";

/** The gateway may deliver an event twice. The database catches a repeated move; this catches everything else. */
const REMEMBERED = 2000;

const NO_SUCH_COMMAND = "This version of the bot has no such command. /help lists what it has.";

/** These read the channel's game if there is one, and can do without. */
const NEED_NO_GAME = new Set(["roll", "odds"]);

interface CourierCalls {
  soon(): void;
  now(): Promise<void>;
}

/** A form's field as text, whatever its kind. */
function entryOf(field: ModalData): string {
  if (field.type === ComponentType.TextInput) return field.value.trim();
  if (field.type === ComponentType.Checkbox) return field.value ? "yes" : "no";
  return field.type === ComponentType.StringSelect ? field.values.join(",") : "";
}

/** A menu means what its chosen option does. */
function idOf(interaction: MessageComponentInteraction): string {
  return (interaction.isStringSelectMenu() && interaction.values[0]) || interaction.customId;
}

function personPicked(interaction: MessageComponentInteraction): Person | undefined {
  if (!interaction.isUserSelectMenu()) return undefined;
  const user = interaction.users.first();
  return user && personOf(user, interaction.members.get(user.id) ?? null);
}

/** Takes each interaction to its handler, and the handler's response back. It never throws. */
export class Router {
  readonly #commands: Map<string, Command>;
  readonly #tables: Tables;
  readonly #sender: Sender;
  readonly #announcer: Announcer;
  readonly #courier: CourierCalls;
  readonly #allowance: Allowance;
  readonly #seen = new LRUCache<string, true>({ max: REMEMBERED });

  constructor(
    commands: readonly Command[],
    tables: Tables,
    sender: Sender,
    announcer: Announcer,
    courier: CourierCalls,
  ) {
    this.#announcer = announcer;
    this.#commands = new Map(commands.map((command) => [command.name, command]));
    this.#tables = tables;
    this.#sender = sender;
    this.#courier = courier;
    this.#allowance = new Allowance(tables.clock);
  }

  async route(interaction: Interaction): Promise<void> {
    if (this.#seen.has(interaction.id)) return;
    this.#seen.set(interaction.id, true);
    try {
      const call = callOf(interaction, this.#tables, () => this.#courier.soon());
      if (interaction.isAutocomplete()) await this.#suggest(interaction, call);
      else await this.#answer(interaction, call);
    } catch (error) {
      this.#sender.log.warn({ ...summaryOf(error), interaction: interaction.id }, "An answer did not reach Discord");
    }
  }

  #actionFor({ commandName, options }: AutocompleteInteraction | ChatInputCommandInteraction): Action | undefined {
    return this.#commands.get(commandName)?.actions[options.getSubcommand(false) ?? ""];
  }

  /** A button that cannot be read does the work of `/turn`. */
  #isCostly(interaction: RepliableInteraction): boolean {
    if (interaction.isMessageComponent()) return !readPress(idOf(interaction));
    return interaction.isChatInputCommand() && Boolean(this.#actionFor(interaction)?.costly);
  }

  async #suggest(interaction: AutocompleteInteraction, call: Call): Promise<void> {
    const { name, value: typed } = interaction.options.getFocused(true);
    const suggest = this.#actionFor(interaction)?.options[name]?.suggest;
    const other = (option: string): string | null => interaction.options.get(option)?.value?.toString() || null;
    const table = await call.tables.findSeen(call.caller).catch(unlessUnreadable);
    const suggestions = await suggest?.({ call, table, typed, other });
    await interaction.respond(bestMatches(suggestions ?? [], typed));
  }

  async #answer(interaction: RepliableInteraction, call: Call): Promise<void> {
    const responder = new Responder(this.#sender, interaction);
    let finish: (() => void) | undefined;
    let response: Response;
    try {
      if (this.#isCostly(interaction)) finish = this.#allowance.take(call.caller.user.id);
      response = await this.#handle(interaction, call);
    } catch (error) {
      if (error instanceof Repeated) {
        responder.cancel();
        finish?.();
        return;
      }
      response = explain(await this.#tables.advise(call.caller, error).catch(() => error), this.#sender.log);
    }
    try {
      if ("form" in response) await responder.showForm(response.form);
      else if ("replace" in response) await responder.replace(response.replace);
      else if ("table" in response) await this.#tell(responder, call, response, interaction.isChatInputCommand());
      else await responder.say(response);
    } finally {
      responder.cancel();
      finish?.();
    }
  }

  #handle(interaction: RepliableInteraction, call: Call): Promise<Response> | Response {
    if (isLockedOut(interaction)) refuse("This thread is locked, so nothing was changed. A moderator can unlock it.");
    if (interaction.isModalSubmit()) {
      const entries = Object.fromEntries(interaction.fields.fields.mapValues(entryOf));
      return submitted(call, idOfForm(interaction.customId), entries);
    }
    if (interaction.isMessageComponent()) {
      const press = readPress(idOf(interaction));
      if (press?.kind === "run") {
        const [name = "", subcommand = ""] = press.command.split(" ");
        const action = this.#commands.get(name)?.actions[subcommand] ?? refuse(NO_SUCH_COMMAND);
        return action.run({ [press.option]: personPicked(interaction) ?? press.value }, call);
      }
      const { content, embeds } = interaction.message;
      return pressed(call, idOf(interaction), [content, ...embeds.map(({ description }) => description)].join("\n"));
    }
    return interaction.isChatInputCommand() ? this.#run(interaction, call) : refuse(NO_SUCH_COMMAND);
  }

  async #run(interaction: ChatInputCommandInteraction, call: Call): Promise<Response> {
    const action = this.#actionFor(interaction) ?? refuse(NO_SUCH_COMMAND);
    const values = valuesOf(action, interaction.options);
    try {
      return await action.run(values, call);
    } catch (error) {
      if (!(error instanceof UnreadableGame && NEED_NO_GAME.has(interaction.commandName))) throw error;
      const nowhere = { ...call, caller: { ...call.caller, channelId: "", parentId: null } };
      try {
        return await action.run(values, nowhere);
      } catch (second) {
        throw second instanceof Refusal ? error : second;
      }
    }
  }

  /** Announces a stored change. If the reply is lost, the announcement is still in the outbox, and the courier takes it. */
  async #tell(
    responder: Responder,
    { caller }: Call,
    { table: whole, posted, hidden, forGm, trouble, aside, first }: Extract<Response, Outcome>,
    typed: boolean,
  ): Promise<void> {
    const { outbox } = this.#tables;
    const table = publicView(whole);
    const asides = [
      hidden.length > 0 && confide(table, hidden, "roller"),
      forGm.length > 0 && confide(table, forGm, "gm"),
      aside,
      trouble && whisper(trouble),
    ].filter((reply) => typeof reply === "object" && reply !== null);
    // If this is lost, the channel must still be told.
    const privately = (reply: Reply | null): Promise<void> =>
      (reply ? responder.replace(reply) : responder.dismiss()).catch((error: unknown) =>
        this.#sender.log.warn(summaryOf(error), "An answer did not reach Discord"),
      );
    // Anyone can read the options of a command that is answered in public, so one with a secret is answered in private.
    const secret = typed && hidden.length + forGm.length > 0;
    const echo = typed && posted?.announcement.prompt ? trackerEcho(table, posted.announcement.events) : undefined;
    const opening = first ?? (secret ? asides.shift() : echo);
    if (opening) await privately(opening);
    // A panel whose move goes on the card has done its job, unless its reader is asked something more.
    else if (responder.onPanel && posted && posted.announcement.prompt !== null)
      await privately(afterAnswering(tableSeenBy(whole, caller.user.id), caller.user.id));
    if (secret && posted && !responder.answered) {
      outbox.release(posted.key);
      this.#courier.soon();
      return;
    }

    let afterwards: Afterwards | null = null;
    if (posted) {
      try {
        // An older result goes first, if it can: told afterwards, it would be the last word.
        if (await outbox.hurryOlder(posted.key)) await this.#courier.now();
        afterwards = await this.#announcer.reconcile(table, responder, posted);
        outbox.delivered(posted.key);
      } catch (error) {
        outbox.release(posted.key);
        // Once the interaction has an answer, what is private can still follow it.
        if (!responder.answered) throw error;
        this.#sender.log.warn(summaryOf(error), "An announcement was left to the courier");
      } finally {
        this.#courier.soon();
      }
    }
    if (!responder.answered && !opening && asides.length === 0)
      asides.push(whisper("Done. Nothing needed announcing."));
    await Promise.all([
      afterwards?.(),
      asides.reduce((sent: Promise<unknown>, reply) => sent.then(() => responder.say(reply)), Promise.resolve()),
    ]);
    // It may have left the courier something to say in another channel.
    if (!posted) this.#courier.soon();
  }
}
