import type { Seating, Table } from "../../records/table.ts";
import { planChanges } from "../../rules/plans/changes.ts";
import type { PlanChange } from "../../rules/state/plans.ts";
import { dropSecretSnapshots, oldestInRing, pushSnapshot, type Snapshot, UNDO_REACH } from "../../store/snapshots.ts";
import type { Update } from "./update.ts";

/** The seating as it was, with only the roles that have changed. Whoever is new counts as having been a player. */
function seatingChanged({ table, seating }: Update): Seating {
  const was = new Map(seating.roles.map(({ seat, role }) => [seat, role]));
  const roles = table.seats.flatMap(({ seat, role: now }) => {
    const role = was.get(seat) ?? "player";
    return role === now ? [] : { seat, role };
  });
  return { ...seating, roles };
}

/** A plan that has ended cannot say whether it played, so it counts as having done so if any of its owner's did. */
function plansChanged({ table, plansBefore, events }: Update, entry: number): PlanChange[] {
  const playing = events.flatMap((event) => (event.kind === "automatic" && event.why === "plan" ? event.owner : []));
  return planChanges(plansBefore ?? [], table.ledger.plans).map(({ was, became }) => ({
    was: playing.includes(was.owner) ? { ...was, playedIn: entry } : was,
    became,
  }));
}

/** The GM can undo their latest secret steps. An older one is kept as long as an undo might have to make it again. */
async function forgetOldSecrets({ db, table: { id, ledger }, writes }: Update): Promise<void> {
  const latest = ledger.secretSteps.at(-UNDO_REACH)?.entry;
  if (latest === undefined) return;
  const from = Math.min(latest, (await oldestInRing(db, id)) ?? latest);
  ledger.secretSteps = ledger.secretSteps.filter(({ entry }) => entry >= from);
  writes.push((db) => dropSecretSnapshots(db, id, latest));
}

/** Stores the game as it was before this update, with whatever else an undo must put back. */
export async function keepForUndo(
  update: Update,
  step: Pick<Snapshot, "entry" | "lastEntry" | "seat" | "game">,
): Promise<void> {
  const { table, writes, secretly, rolled } = update;
  const { ledger } = table;
  const place = secretly ? "secret" : ledger.nextPlace;
  if (place !== "secret") ledger.nextPlace = (place + 1) % UNDO_REACH;
  const beside = { seating: seatingChanged(update), plans: plansChanged(update, step.entry) };
  writes.push((db) => pushSnapshot(db, table.id, { ...step, ...beside, place, rolled }));
  await forgetOldSecrets(update);
}

/** The next snapshot takes the place of one that has been undone. */
export function freePlace({ ledger }: Table, { place }: Snapshot): void {
  if (place !== "secret") ledger.nextPlace = place;
}
