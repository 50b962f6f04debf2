import { z } from "zod";
import type { PostedCard } from "../records/cards.ts";
import type { Db } from "./schema.ts";
import { flag } from "./schema.ts";

const numbersSchema = z.array(z.int());

/** The live card is last. */
export async function cardsOf(db: Db, gameId: string): Promise<PostedCard[]> {
  const rows = await db.selectFrom("cards").selectAll().where("game_id", "=", gameId).execute();
  return rows
    .map(({ message_id: messageId, number, revision, entries, brief, pings, reminder, moving, attempts, due_at }) => ({
      messageId,
      number,
      revision,
      entries: numbersSchema.parse(JSON.parse(entries)),
      brief: brief === 1,
      pings: numbersSchema.parse(JSON.parse(pings)),
      reminder: reminder === 1,
      moving: moving === 1,
      owed: due_at !== null,
      attempts,
    }))
    .sort((a, b) => a.revision - b.revision || Number(BigInt(a.messageId) - BigInt(b.messageId)));
}

/** If it is owed, the courier sees to it from `dueAt`. */
export async function saveCard(db: Db, gameId: string, card: PostedCard, dueAt: number): Promise<void> {
  const { messageId, number, revision, attempts } = card;
  const shown = {
    number,
    revision,
    attempts,
    entries: JSON.stringify(card.entries),
    brief: flag(card.brief),
    pings: JSON.stringify(card.pings),
    reminder: flag(card.reminder),
    moving: flag(card.moving),
    due_at: card.owed ? dueAt : null,
  };
  await db
    .insertInto("cards")
    .values({ game_id: gameId, message_id: messageId, ...shown })
    .onConflict((conflict) => conflict.columns(["game_id", "message_id"]).doUpdateSet(shown))
    .execute();
}

export async function forgetCard(db: Db, gameId: string, messageId: string): Promise<void> {
  await db.deleteFrom("cards").where("game_id", "=", gameId).where("message_id", "=", messageId).execute();
}

export async function setCardsDue(db: Db, gameId: string, at: number): Promise<void> {
  await db.updateTable("cards").set({ due_at: at }).where("game_id", "=", gameId).execute();
}

/** The games with a card that is owed by now. */
export async function gamesWithCardsDue(db: Db, now: number, most: number): Promise<string[]> {
  const rows = await db
    .selectFrom("cards")
    .select("game_id")
    .distinct()
    .where("due_at", "<=", now)
    .limit(most)
    .execute();
  return rows.map(({ game_id }) => game_id);
}

export async function putCardsOff(db: Db, gameId: string, until: number): Promise<void> {
  const owed = db.updateTable("cards").where("game_id", "=", gameId).where("due_at", "is not", null);
  await owed.set({ due_at: until }).execute();
}
