import type { BattleChallenge, ChallengeData } from "../records/challenge.ts";
import { termsSchema } from "../records/challenge.ts";
import type { ChallengeRow, Db } from "./schema.ts";

function challengeOf({ terms, ...row }: ChallengeRow): BattleChallenge {
  return { ...row, terms: termsSchema.parse(JSON.parse(terms)) };
}

export async function challengeById(db: Db, id: string): Promise<BattleChallenge | undefined> {
  const row = await db.selectFrom("challenges").selectAll().where("id", "=", id).executeTakeFirst();
  return row && challengeOf(row);
}

/** Those that someone has made since a time, and that were not accepted. Oldest first. */
export function unacceptedFrom(db: Db, challenger: string, since: number): Promise<Omit<ChallengeRow, "terms">[]> {
  return db
    .selectFrom("challenges")
    .select(["id", "at", "challenger", "opponent", "state"])
    .where("challenger", "=", challenger)
    .where("at", ">", since)
    .where("state", "!=", "accepted")
    .orderBy("at")
    .execute();
}

export async function addChallenge(db: Db, { terms, ...challenge }: BattleChallenge): Promise<void> {
  await db
    .insertInto("challenges")
    .values({ ...challenge, terms: JSON.stringify(terms) })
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
  return { count: (await theirs.execute()).length, unchallengeable: await isUnchallengeable(db, userId) };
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
