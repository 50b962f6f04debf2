import type { Kysely } from "kysely";
import { z } from "zod";

interface Tables {
  games: { id: string; ledger: string };
  snapshots: { game_id: string; place: number; seating: string | null };
}

/** A plan had one place to go, then targets, and then might hold. */
const asSteps = z
  .looseObject({ go: z.unknown(), targets: z.array(z.unknown()), holds: z.boolean() })
  .transform(({ go, targets, holds, ...rest }) => ({
    steps: [
      ...(go ? [{ kind: "go", to: go }] : []),
      ...targets.map((target) => ({ kind: "attack", target })),
      ...(holds ? [{ kind: "hold", zone: null }] : []),
    ],
    ...rest,
  }));

const ledgerSchema = z.looseObject({ plans: z.array(asSteps).min(1) });
const seatingSchema = z.looseObject({ plans: z.array(z.object({ was: asSteps, became: asSteps.nullable() })).min(1) });

/** Undefined if it holds no plans. A damaged game must not keep the others from being upgraded. */
function upgraded(schema: z.ZodType, json: string | null): string | undefined {
  try {
    return JSON.stringify(schema.parse(JSON.parse(json ?? "")));
  } catch {
    return undefined;
  }
}

/** Plans become lists of steps, and so do those that an undo would bring back. */
export async function up(db: Kysely<Tables>): Promise<void> {
  const games = db.selectFrom("games").select(["id", "ledger"]).where("ledger", "like", '%"holds"%');
  for (const { id, ledger: stored } of await games.execute()) {
    const ledger = upgraded(ledgerSchema, stored);
    if (ledger) await db.updateTable("games").set({ ledger }).where("id", "=", id).execute();
  }
  const snapshots = db.selectFrom("snapshots").select(["game_id", "place", "seating"]);
  for (const row of await snapshots.where("seating", "like", '%"holds"%').execute()) {
    const seating = upgraded(seatingSchema, row.seating);
    const update = db.updateTable("snapshots").where("game_id", "=", row.game_id).where("place", "=", row.place);
    if (seating) await update.set({ seating }).execute();
  }
}
