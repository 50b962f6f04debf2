import { z } from "zod";
import type { PostedCard } from "../records/cards.ts";
import type { Db } from "./schema.ts";
import { flag } from "./schema.ts";

const entriesSchema = z.array(z.int());

/** The live card is last. */
export async function cardsOf(db: Db, gameId: string): Promise<PostedCard[]> {
  const rows = await db.selectFrom("cards").selectAll().where("game_id", "=", gameId).execute();
  return rows
    .map(({ message_id: messageId, number, revision, entries, brief }) => ({
      messageId,
      number,
      revision,
      entries: entriesSchema.parse(JSON.parse(entries)),
      brief: brief === 1,
    }))
    .sort((a, b) => a.revision - b.revision || Number(BigInt(a.messageId) - BigInt(b.messageId)));
}

export async function saveCard(db: Db, gameId: string, card: PostedCard): Promise<void> {
  const { messageId, number, revision, entries, brief } = card;
  const shown = { number, revision, entries: JSON.stringify(entries), brief: flag(brief) };
  await db
    .insertInto("cards")
    .values({ game_id: gameId, message_id: messageId, ...shown })
    .onConflict((conflict) => conflict.columns(["game_id", "message_id"]).doUpdateSet(shown))
    .execute();
}

export async function forgetCard(db: Db, gameId: string, messageId: string): Promise<void> {
  await db.deleteFrom("cards").where("game_id", "=", gameId).where("message_id", "=", messageId).execute();
}
