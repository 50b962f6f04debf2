import type { BattleChallenge, ChallengeData } from "../records/challenge.ts";
import { answerSchema, termsSchema } from "../records/challenge.ts";
import { leagueChannelsOf } from "./leagues.ts";
import type { ChallengeRow, Db } from "./schema.ts";

function challengeOf({
  guild_id: guildId,
  channel_id: channelId,
  terms,
  answer,
  ...row
}: ChallengeRow): BattleChallenge {
  return {
    ...row,
    place: guildId && channelId ? { guildId, channelId } : null,
    terms: termsSchema.parse(JSON.parse(terms)),
    answer: answer === null ? null : answerSchema.parse(JSON.parse(answer)),
  };
}

export async function challengeById(db: Db, id: string): Promise<BattleChallenge | undefined> {
  const row = await db.selectFrom("challenges").selectAll().where("id", "=", id).executeTakeFirst();
  return row && challengeOf(row);
}

/** Those that someone has made or received since a time, and that have led to no battle. Oldest first. */
export async function unfoughtOf(db: Db, userId: string, since: number): Promise<BattleChallenge[]> {
  const rows = await db
    .selectFrom("challenges")
    .selectAll()
    .where((is) => is.or({ challenger: userId, opponent: userId }))
    .where("at", ">", since)
    .where("state", "!=", "accepted")
    .orderBy("at")
    .execute();
  return rows.map(challengeOf);
}

export async function saveChallenge(db: Db, { place, terms, answer, ...challenge }: BattleChallenge): Promise<void> {
  const changing = {
    guild_id: place?.guildId ?? null,
    channel_id: place?.channelId ?? null,
    terms: JSON.stringify(terms),
    answer: answer && JSON.stringify(answer),
  };
  await db
    .insertInto("challenges")
    .values({ ...challenge, ...changing })
    .onConflict((conflict) => conflict.column("id").doUpdateSet(changing))
    .execute();
}

/** Withdraws whatever is still open between two people, whichever of them made it. */
export async function withdrawBetween(db: Db, people: readonly string[]): Promise<void> {
  await db
    .updateTable("challenges")
    .set({ state: "withdrawn" })
    .where("state", "=", "open")
    .where("challenger", "in", people)
    .where("opponent", "in", people)
    .execute();
}

export async function settleChallenge(db: Db, id: string, state: BattleChallenge["state"]): Promise<void> {
  await db.updateTable("challenges").set({ state }).where("id", "=", id).execute();
}

export async function forgetChallenges(db: Db, before: number): Promise<void> {
  await db.deleteFrom("challenges").where("at", "<=", before).execute();
}

export async function isUnchallengeable(db: Db, userId: string): Promise<boolean> {
  return (
    (await db.selectFrom("unchallengeable").selectAll().where("user_id", "=", userId).executeTakeFirst()) !== undefined
  );
}

export async function setUnchallengeable(db: Db, userId: string, wanted: boolean): Promise<void> {
  await db.deleteFrom("unchallengeable").where("user_id", "=", userId).execute();
  if (wanted) await db.insertInto("unchallengeable").values({ user_id: userId }).execute();
}

export async function challengeDataOf(db: Db, userId: string): Promise<ChallengeData> {
  const theirs = db
    .selectFrom("challenges")
    .select("id")
    .where((is) => is.or({ challenger: userId, opponent: userId }));
  return {
    count: (await theirs.execute()).length,
    unchallengeable: await isUnchallengeable(db, userId),
    leagues: (await leagueChannelsOf(db, userId)).length,
  };
}

/** Says whether there was anything to delete. */
export async function deleteChallengeData(db: Db, userId: string): Promise<boolean> {
  const { count, unchallengeable } = await challengeDataOf(db, userId);
  await db
    .deleteFrom("challenges")
    .where((is) => is.or({ challenger: userId, opponent: userId }))
    .execute();
  await setUnchallengeable(db, userId, false);
  return count > 0 || unchallengeable;
}
