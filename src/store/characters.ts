import type { Model } from "../rules/state/game.ts";
import type { CharacterRow, Db } from "./schema.ts";
/** Half an emoji would come back from SQLite as three characters, and could take a name over its limit. */
export function storable(name: string): string {
  return name.replace(/\p{Surrogate}/gu, "\ufffd");
}

export function characterRows(db: Db, gameId: string): Promise<CharacterRow[]> {
  return db.selectFrom("characters").selectAll().where("game_id", "=", gameId).orderBy("id").execute();
}

/** Not checked here: it is part of the state that `loadGame` upgrades and validates. */
export function storedModel({ game_id: _, sheet, details, ...columns }: CharacterRow): unknown {
  return { ...columns, ...JSON.parse(details), sheet: JSON.parse(sheet) };
}

export async function saveCharacters(db: Db, gameId: string, models: readonly Model[]): Promise<void> {
  const rows = models.map(({ id, name, team, vitality, luck, points, sheet, ...details }) => ({
    game_id: gameId,
    id,
    name: storable(name),
    team,
    vitality,
    luck,
    points,
    sheet: JSON.stringify(sheet),
    details: JSON.stringify(details),
  }));
  await db.deleteFrom("characters").where("game_id", "=", gameId).execute();
  if (rows.length > 0) await db.insertInto("characters").values(rows).execute();
}
