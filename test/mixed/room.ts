import Database from "better-sqlite3";
import { Migrator } from "kysely";
import { COMMANDS } from "../../commands/index.ts";
import { SEEDED_START } from "../../src/cli/play.ts";
import type { Call, Response } from "../../src/interaction/call.ts";
import { valuesOf } from "../../src/interaction/command.ts";
import type { Given } from "../../src/interaction/options.ts";
import { pressed } from "../../src/interaction/pressing.ts";
import { isPublic } from "../../src/interaction/sharing.ts";
import { Channels } from "../../src/practice/discord/channels.ts";
import { readCommandLine } from "../../src/practice/discord/command-line.ts";
import { Commands } from "../../src/practice/discord/commands.ts";
import { MINUTE } from "../../src/records/challenge.ts";
import type { TableEvent } from "../../src/records/journal.ts";
import { publicView } from "../../src/records/seats.ts";
import type { PublicTable } from "../../src/records/table.ts";
import { Refusal } from "../../src/rules/text/refusal.ts";
import { kyselyOn } from "../../src/store/connection.ts";
import { MIGRATIONS } from "../../src/store/open.ts";
import { facesUnder } from "../../src/table/core/chance.ts";
import { Tables } from "../../src/table/core/tables.ts";
import { sweep } from "../../src/table/play/reminders.ts";
import { fit } from "../../src/views/message/fit.ts";
import { type Press, readPress } from "../../src/views/message/presses.ts";
import type { Reply } from "../../src/views/message/reply.ts";
import { announce, confide } from "../../src/views/turn/announcement.ts";
import { storyIn } from "../../src/views/turn/card-story.ts";

const registered = new Commands([0, 1]);
registered.replace(
  "global",
  COMMANDS.map((command) => command.definition()),
);
const OFFERED = registered.offered(new Channels().open("table"));

export const PEOPLE = ["gm", "p1", "p2", "p3"];

/** What came of one command or press. */
export interface Heard {
  refusal: string | null;
  /** What the channel was shown, and what its maker alone was. */
  openly: string[];
  privately: string[];
  events: TableEvent[];
  file: Buffer | null;
}

export const idsIn = (shown: string) =>
  [...shown.matchAll(/"(?:custom_id|value)":"(?!menu:)((?:[^"\\]|\\.)*)"/g)].map(
    ([, id]) => JSON.parse(`"${id}"`) as string,
  );

export const isPress = (id: string, ...kinds: Press["kind"][]) => kinds.some((kind) => readPress(id)?.kind === kind);

/** A reply as Discord would be sent it, with all that its map and its files are made from. */
function shown(reply: Reply) {
  const { body } = fit(reply, { embeds: true, files: true });
  return JSON.stringify([
    body,
    reply.picture?.(),
    reply.files?.map(({ name, bytes }) => name.endsWith("gif") || String(bytes)),
  ]);
}

const BLANK = await (async () => {
  const file = new Database(":memory:");
  await new Migrator({ db: kyselyOn(file), provider: { getMigrations: async () => MIGRATIONS } }).migrateToLatest();
  return file.serialize();
})();

/**
 * The bot's commands, buttons and messages on an SQLite database in memory, with no Discord between. It can be copied,
 * so that something can be tried and thrown away.
 */
export class Room {
  readonly #file: Database.Database;
  readonly tables: Tables;
  /** All that is not in the database. `panels` are the buttons of each person's last private message. */
  state = {
    time: SEEDED_START,
    turn: 0,
    channel: 1,
    card: { revision: 0, ids: [] as string[] },
    panels: {} as Record<string, string[]>,
  };

  constructor(
    readonly seed: number,
    stored: Buffer = BLANK,
  ) {
    this.#file = new Database(stored);
    this.#file.pragma("foreign_keys = ON");
    // Secret dice follow the turn, and not how many were rolled before, which differs between twins.
    const roll = (count: number, sides = 6) => ({
      n: null,
      sides,
      faces: facesUnder(`loose ${seed}`, this.state.turn, count, sides),
    });
    const chance = { newSecret: () => `${seed}.${this.state.turn}`, faces: facesUnder, loose: { roll } };
    this.tables = new Tables(kyselyOn(this.#file), () => this.state.time, chance);
  }

  /** As after a restart, it has only what was stored. */
  copy() {
    return Object.assign(new Room(this.seed, this.#file.serialize()), { state: structuredClone(this.state) });
  }

  close() {
    this.#file.close();
  }

  table() {
    return this.tables.read(this.#call("gm").caller);
  }

  /** A command as in a transcript, a button's id, or `wait` for a day to pass. `GAME` stands for the game's id. */
  async do(who: string, line: string, upload?: Buffer): Promise<Heard> {
    const heard: Heard = { refusal: null, openly: [], privately: [], events: [], file: null };
    const call = this.#call(who);
    try {
      if (line === "wait") await this.#wait();
      else if (line.startsWith("/")) this.#answer(heard, await run(call, line, upload));
      else this.#answer(heard, await pressed(call, line.replace("GAME", (await this.table()).id), ""));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      heard.refusal = ((await this.tables.advise(call.caller, error)) as Refusal).message;
    }
    await this.#deliver(heard);
    const ids = this.#file.prepare<[], string>("select id from games").pluck().all();
    const alike = (text: string) => ids.reduce((rest, id) => rest.replaceAll(id, "GAME"), text);
    const [openly, privately] = [heard.openly.map(alike), heard.privately.map(alike)];
    this.state.card.ids = this.state.card.ids.map(alike);
    return { ...heard, openly, privately };
  }

  #call(who: string): Call {
    const interactionId = crypto.randomUUID();
    const place = { channelId: String(this.state.channel), parentId: null, guildId: "1", manager: false };
    const caller = { interactionId, replyToken: interactionId, user: personCalled(who), ...place };
    const plain = { lacking: () => [], uninvited: () => false, missingBot: () => null, awayFromHome: () => null };
    return {
      caller,
      tables: this.tables,
      ...plain,
      canSee: () => true,
      messageId: null,
      onPanel: false,
      async removeButtons() {},
      followUp() {},
      threads: null,
    };
  }

  async #wait() {
    this.state.time += 25 * 60 * MINUTE;
    await sweep(this.tables, (_, error) => {
      throw error;
    });
  }

  #answer(heard: Heard, response: Response) {
    if ("form" in response)
      heard.privately.push(
        JSON.stringify(response.form).replaceAll('"custom_id"', '"form"').replaceAll('"value"', '"holds"'),
      );
    else if ("replace" in response) heard.privately.push(shown(response.replace));
    else if ("table" in response) {
      const { table, posted, hidden, forGm, aside, first } = response;
      const told = [hidden, forGm]
        .filter(({ length }) => length > 0)
        .map((events) => confide(publicView(table), events, "gm"));
      heard.privately.push(...[first, ...told, aside].flatMap((reply) => (reply ? shown(reply) : [])));
      if (posted) this.tables.outbox.release(posted.key);
    } else {
      (isPublic(response) ? heard.openly : heard.privately).push(shown(response));
      heard.file = response.files?.[0]?.bytes ?? null;
    }
  }

  async #deliver(heard: Heard) {
    const { outbox } = this.tables;
    for (let [due] = await outbox.next(1); due; [due] = await outbox.next(1)) {
      this.#post(heard, due.table, due.key.number, due.announcement());
      outbox.delivered(due.key);
    }
  }

  #post(heard: Heard, table: PublicTable, number: number, announcement: Parameters<typeof announce>[2]) {
    const reply = announce(table, number, announcement, storyIn(table, announcement));
    if (!reply || table.channelId !== String(this.state.channel)) return;
    heard.events.push(...announcement.events);
    heard.openly.push(shown(reply));
    if (announcement.prompt !== null) this.state.card = { revision: announcement.prompt, ids: idsIn(shown(reply)) };
  }
}

function personCalled(name: string) {
  return { id: String(100 + PEOPLE.indexOf(name)), name, displayName: name, bot: false };
}

export function whoIs(userId: string | null | undefined) {
  return PEOPLE[Number(userId) - 100];
}

function run(call: Call, line: string, upload?: Buffer) {
  const { runnable, typed } = readCommandLine(line, OFFERED);
  const [name, subcommand = ""] = runnable.name.split(" ");
  const read =
    <T>(as: (value: string) => T) =>
    (option: string) => {
      const value = typed.find((each) => each.option.name === option)?.value;
      return value === undefined ? null : as(value);
    };
  const given = {
    getString: read(String),
    getInteger: read(Number),
    getBoolean: read((value) => value === "True"),
    getUser: read(personCalled),
    getMember: () => null,
    getAttachment: read((name) => ({ name, size: upload?.length, url: `data:;base64,${upload?.toString("base64")}` })),
  };
  const action = COMMANDS.find((command) => command.name === name)?.actions[subcommand];
  if (!action) throw new Error(`No command for ${line}`);
  return action.run(valuesOf(action, given as unknown as Given), call);
}
