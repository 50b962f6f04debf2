import { type Person, takeSeat } from "../../records/seats.ts";
import type { Expectation, Table } from "../../records/table.ts";
import type { Intent } from "../../rules/state/intents.ts";
import { refuse } from "../../rules/text/refusal.ts";
import { tableById, tableInChannel } from "../../store/games.ts";
import { noteInteraction } from "../../store/interactions.ts";
import { unpark } from "../../store/outbox.ts";
import type { Db } from "../../store/schema.ts";
import type { Chance } from "./chance.ts";
import { Elsewhere, Repeated } from "./errors.ts";
import { cardState, finish, type Outcome } from "./finish.ts";
import { Outbox } from "./outbox.ts";
import { play, type Update, type Visit } from "./update.ts";

/** Who is asking, and where. */
export interface Caller {
  interactionId: string;
  replyToken: string;
  user: Person;
  channelId: string;
  /** The channel that a thread hangs from. */
  parentId: string | null;
  guildId: string | null;
  manager: boolean;
}

const NO_GAME = "There is no game in this channel. /game start begins one, and /spar is a battle against the bot.";

export function requireExpected(table: Table, { gameId, revision, question }: Expectation): void {
  if (gameId !== table.id)
    refuse("That belongs to a game that is no longer played here. /game status shows the one that is.");
  if (revision !== undefined && revision !== table.ledger.revision) {
    refuse("That turn is over, or a newer card has replaced this one. /turn posts the current card.");
  }
  if (question !== undefined && !table.game.questions.some(({ id }) => id === question)) {
    refuse("That question has been answered, or no longer stands. /turn shows what is open now.");
  }
}

/** Every channel's game. Each change is one transaction, and is stored before anything is announced. */
export class Tables {
  readonly db: Db;
  readonly clock: () => number;
  readonly chance: Chance;
  readonly outbox: Outbox;

  constructor(db: Db, clock: () => number, chance: Chance) {
    this.db = db;
    this.clock = clock;
    this.chance = chance;
    this.outbox = new Outbox(db, clock);
  }

  /** Queries inside it must use its `db`: the outer handle would wait for it to end. */
  transaction<T>(work: (db: Db) => Promise<T>): Promise<T> {
    return this.db.transaction().execute(work);
  }

  /** The game here; or in a thread that has none, its parent's. */
  find({ channelId, parentId }: Caller): Promise<Table | null> {
    return this.transaction(
      async (db) => (await tableInChannel(db, channelId)) ?? (parentId ? tableInChannel(db, parentId) : null),
    );
  }

  async read(caller: Caller): Promise<Table> {
    return (await this.find(caller)) ?? refuse(NO_GAME);
  }

  /** For what leads up to a move, such as a card or a form. A side thread is pointed back to its parent. */
  async readHere(caller: Caller): Promise<Table> {
    const table = await this.read(caller);
    if (table.channelId !== caller.channelId) throw new Elsewhere(table.channelId);
    return table;
  }

  byId(gameId: string): Promise<Table | null> {
    return this.transaction((db) => tableById(db, gameId));
  }

  play(caller: Caller, ...intents: Intent[]): Promise<Outcome> {
    return this.visit(caller, (visit) => play(visit, ...intents));
  }

  /** Lets a person change the game in their channel. */
  visit(caller: Caller, work: (visit: Visit) => unknown, expected?: Expectation): Promise<Outcome> {
    const open = async (db: Db): Promise<Table> => {
      const table = await tableInChannel(db, caller.channelId);
      const parent = !table && caller.parentId ? await tableInChannel(db, caller.parentId) : null;
      if (parent) throw new Elsewhere(parent.channelId);
      if (!table) refuse(NO_GAME);
      if (expected) requireExpected(table, expected);
      if (table.status === "ended") refuse("This game has ended. /game start takes its rosters up again.");
      return table;
    };
    return this.visitAt(caller, open, work);
  }

  /** The same, at whichever table `open` finds or makes. */
  visitAt(caller: Caller, open: (db: Db) => Promise<Table>, work: (visit: Visit) => unknown): Promise<Outcome> {
    return this.#transact(async (db) => {
      if (!(await noteInteraction(db, caller.interactionId, this.clock()))) throw new Repeated();
      const table = await open(db);
      const { trouble } = table;
      if (trouble) await unpark(db, table.id);
      table.trouble = null;
      const before = cardState(table);
      const visit = {
        ...this.beginUpdate(db, table, caller.replyToken),
        seat: takeSeat(table, caller.user),
        manager: caller.manager,
      };
      await work(visit);
      return { table, posted: await finish(visit, visit.seat, before), hidden: visit.hidden, trouble };
    });
  }

  beginUpdate(db: Db, table: Table, replyToken: string | null = null): Update {
    return {
      db,
      table,
      now: this.clock(),
      chance: this.chance,
      replyToken,
      events: [],
      hidden: [],
      before: null,
      rolled: false,
      promptAfresh: false,
    };
  }

  /** The announcement is claimed for the reply before the commit, so that the courier never takes it first. */
  async #transact(work: (db: Db) => Promise<Outcome>): Promise<Outcome> {
    let outcome: Outcome | undefined;
    try {
      return await this.transaction(async (db) => {
        outcome = await work(db);
        if (outcome.posted) this.outbox.claim(outcome.posted.key);
        return outcome;
      });
    } catch (error) {
      if (outcome?.posted) this.outbox.release(outcome.posted.key);
      throw error;
    }
  }
}
