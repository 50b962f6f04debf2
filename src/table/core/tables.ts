import AsyncLock from "async-lock";
import { type Person, publicView, tableSeenBy, takeSeat } from "../../records/seats.ts";
import type { Expectation, SeenTable, Table } from "../../records/table.ts";
import type { Intent } from "../../rules/state/intents.ts";
import { Refusal, refuse } from "../../rules/text/refusal.ts";
import { channelOf, noteTrouble, tableById, tableInChannel } from "../../store/games.ts";
import { isNoted, noteInteraction } from "../../store/interactions.ts";
import { unpark } from "../../store/outbox.ts";
import type { Db } from "../../store/schema.ts";
import { readClocks } from "./challenge-clock.ts";
import type { Chance } from "./chance.ts";
import { Elsewhere, Repeated } from "./errors.ts";
import { cardState, finish, type Outcome, post, storeUpdate } from "./finish.ts";
import { Outbox } from "./outbox.ts";
import { PostedCards } from "./posted-cards.ts";
import { beginRun, play, type Update, type Visit } from "./update.ts";
import { advised, closedWords } from "./without-gm.ts";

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
  /** The answer will be public, so they see no more of the game than anyone does. */
  onlooker?: true;
}

function seenByCaller(table: Table, { onlooker, user }: Caller): SeenTable {
  return onlooker ? publicView(table) : tableSeenBy(table, user.id);
}

const NO_GAME = "There is no game in this channel. /game start begins one, and /spar is a battle against the bot.";

export const ENDED = "This game has ended. /game start carries on with the same teams.";

export function requireUnended(table: Table): void {
  if (table.status === "ended") refuse(closedWords(table) ?? ENDED);
}

export function requireExpected(table: Table, { gameId, revision, question, scenes }: Expectation): void {
  if (gameId !== table.id)
    refuse("That belongs to a game that is no longer played here. /game status shows the one that is.");
  if (revision !== undefined && revision !== table.ledger.revision) {
    refuse("That turn is over, or a newer card has replaced this one. /turn posts the current card.");
  }
  if (scenes !== undefined && scenes !== table.ledger.scenes) {
    refuse(
      "That button belongs to a scene that is over, so no plan was changed. /orders shows yours, and gives new ones.",
    );
  }
  if (question !== undefined && !table.game.questions.some(({ id }) => id === question)) {
    refuse("That question has been answered, or no longer stands. /turn shows what is open now.");
  }
}

/** Every channel's game. Each change is stored in one transaction, before anything is announced. */
export class Tables {
  readonly db: Db;
  readonly clock: () => number;
  readonly chance: Chance;
  /** The share of its usual runs that a playtest, or the simulation before a challenge, makes. */
  readonly effort: number;
  readonly outbox: Outbox;
  readonly cards: PostedCards;
  readonly #turns = new AsyncLock({ maxPending: Number.POSITIVE_INFINITY });

  constructor(db: Db, clock: () => number, chance: Chance, effort = 1) {
    this.effort = effort;
    this.db = db;
    this.clock = clock;
    this.chance = chance;
    this.outbox = new Outbox(db, clock);
    this.cards = new PostedCards(db, clock);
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

  /** The game here, as the caller sees it. */
  async findSeen(caller: Caller): Promise<SeenTable | null> {
    const table = await this.find(caller);
    return table && seenByCaller(table, caller);
  }

  async readSeen(caller: Caller): Promise<SeenTable> {
    return seenByCaller(await this.read(caller), caller);
  }

  async readSeenHere(caller: Caller): Promise<SeenTable> {
    return seenByCaller(await this.readHere(caller), caller);
  }

  /** An error from outside a visit, with advice that works in the game here, which may have no GM. */
  async advise(caller: Caller, error: unknown): Promise<unknown> {
    return error instanceof Refusal && error.needsGm ? advised(await this.find(caller), error) : error;
  }

  byId(gameId: string): Promise<Table | null> {
    return this.transaction((db) => tableById(db, gameId));
  }

  play(caller: Caller, ...intents: Intent[]): Promise<Outcome> {
    return this.visit(caller, (visit) => play(visit, ...intents));
  }

  /** Lets a person change the game in their channel. */
  visit(caller: Caller, work: (visit: Visit) => unknown, expected?: Expectation): Promise<Outcome> {
    const unlessEnded = (visit: Visit): unknown => {
      requireUnended(visit.table);
      return work(visit);
    };
    return this.visitEvenEnded(caller, unlessEnded, expected);
  }

  visitEvenEnded(caller: Caller, work: (visit: Visit) => unknown, expected?: Expectation): Promise<Outcome> {
    const open = async (db: Db): Promise<Table> => {
      const table = await tableInChannel(db, caller.channelId);
      const parent = !table && caller.parentId ? await tableInChannel(db, caller.parentId) : null;
      if (parent) throw new Elsewhere(parent.channelId);
      if (!table) refuse(NO_GAME);
      if (expected) requireExpected(table, expected);

      return table;
    };
    return this.visitAt(caller, open, work);
  }

  /** The same, at whichever table `open` finds or makes. */
  visitAt(caller: Caller, open: (db: Db) => Promise<Table>, work: (visit: Visit) => unknown): Promise<Outcome> {
    return this.inTurn(caller.channelId, async () => {
      const table = await this.transaction(async (db) => {
        if (await isNoted(db, caller.interactionId)) throw new Repeated();
        return open(db);
      });
      const visit = {
        ...this.beginUpdate(table, caller.replyToken),
        seat: takeSeat(table, caller.user),
        manager: caller.manager,
      };
      visit.writes.push((db) => noteInteraction(db, caller.interactionId, visit.now));
      const { trouble } = table;
      if (trouble)
        visit.writes.push(
          (db) => unpark(db, table.id),
          (db) => noteTrouble(db, table.id, null),
        );
      table.trouble = null;
      try {
        await work(visit);
      } catch (error) {
        throw advised(table, error);
      }
      const posted = await finish(visit, visit.seat);
      await this.#commitForReply(visit, posted);
      return { table, posted, hidden: visit.hidden, forGm: visit.seat.role === "gm" ? visit.forGm : [], trouble };
    });
  }

  /** Stores that the card is wanted afresh, so that it is delivered as any other is. Its asker takes no seat. */
  repost(caller: Caller): Promise<Outcome> {
    return this.inTurn(caller.channelId, async () => {
      if (await isNoted(this.db, caller.interactionId)) throw new Repeated();
      const update = this.beginUpdate(await this.readHere(caller), caller.replyToken);
      const { table, writes, now } = update;
      writes.push((db) => noteInteraction(db, caller.interactionId, now));
      const posted = post(update, { events: [], pings: [], prompt: table.ledger.revision, reminder: false });
      await this.#commitForReply(update, posted);
      return { table, posted, hidden: [], forGm: [], trouble: null };
    });
  }

  /** The announcement is claimed for the reply before the commit, so that the courier never takes it first. */
  async #commitForReply(update: Update, posted: Outcome["posted"]): Promise<void> {
    if (posted) this.outbox.claim(posted.key);
    await this.commit(update).catch((error: unknown) => {
      if (posted) this.outbox.release(posted.key);
      throw error;
    });
  }

  /** Changes a game in nobody's name, unless it has been deleted. The courier announces whatever `work` posts. */
  async attend(gameId: string, work: (update: Update) => unknown): Promise<void> {
    const channelId = await channelOf(this.db, gameId);
    if (channelId === null) return;
    await this.inTurn(channelId, async () => {
      const table = await this.byId(gameId);
      if (!table) return;
      const update = this.beginUpdate(table);
      await work(update);
      await this.commit(update);
    });
  }

  /** Whatever changes or deletes a channel's games takes its turn, so that no change is written over another. */
  inTurn<T>(channelId: string, work: () => Promise<T>): Promise<T> {
    return this.#turns.acquire(channelId, work);
  }

  beginUpdate(table: Table, replyToken: string | null = null): Update {
    const now = this.clock();
    readClocks(table, now);
    const roles = table.seats.map(({ seat, role }) => ({ seat, role }));
    return {
      ...beginRun(table, now, this.chance),
      db: this.db,
      writes: [],
      card: cardState(table),
      seating: { status: table.status, roles, played: table.ledger.played },
      replyToken,
      acted: false,
      promptAfresh: false,
    };
  }

  commit(update: Update): Promise<void> {
    return this.transaction((db) => storeUpdate(db, update));
  }
}
