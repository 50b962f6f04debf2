import type { TableEvent } from "../../records/journal.ts";
import type { Person } from "../../records/seats.ts";
import { takeSeat } from "../../records/seats.ts";
import { publicNumber } from "../../records/table.ts";
import { referee } from "../../rules/referee/referee.ts";
import type { IntentOf } from "../../rules/state/intents.ts";
import { listed, refuse } from "../../rules/text/refusal.ts";
import { entryNumbered, markUndone } from "../../store/journal.ts";
import type { Snapshot } from "../../store/snapshots.ts";
import { dropSnapshots, lastSnapshot } from "../../store/snapshots.ts";
import { takeNotesBack } from "../core/given-notes.ts";
import { freePlace } from "../core/snapshot.ts";
import type { Update, Visit } from "../core/update.ts";
import { isSecret, play } from "../core/update.ts";
/** Going back to a snapshot must not cost the GM what they have hidden since, so those changes are made again. */
export function keepSecrets({ table, chance, forGm }: Update, snapshot: Snapshot): void {
  const { ledger } = table;
  const steps = ledger.secretSteps;
  ledger.secretSteps = steps.filter(({ entry }) => entry < snapshot.entry);
  for (const step of steps.filter(({ entry }) => entry > snapshot.entry)) {
    const ruling = referee(table.game, { owner: "gm", gm: true }, step.intents, chance.loose);
    if (ruling.ok && isSecret(table.game, ruling)) {
      table.game = ruling.game;
      ledger.secretSteps.push(step);
    } else {
      const what = listed([...new Set(step.intents.map(({ kind }) => kind))]);
      forGm.push({
        kind: "noted",
        topic: "setback",
        text: `The undo also took back a secret change (${what}) that no longer fits.`,
      });
    }
  }
}

/** Takes back the last step if the players never knew of it, without a word to them, and says whether it did. */
export async function undoSecretStep(update: Update): Promise<boolean> {
  const { db, table, forGm, writes } = update;
  const snapshot = await lastSnapshot(db, table.id);
  if (!snapshot || !table.ledger.secretSteps.some(({ entry }) => entry === snapshot.entry)) return false;
  // An undo since then has given the questions new ids.
  table.game = { ...snapshot.game, nextId: table.game.nextId, questions: table.game.questions };
  freePlace(table, snapshot);
  const taken = (await entryNumbered(db, table.id, snapshot.entry))?.events ?? [];
  // Told again as it was, a handout would be given again.
  const retold = taken.map(
    (event): TableEvent =>
      event.kind === "learned" ? { kind: "noted", topic: "gm", text: `${event.title} was given out.` } : event,
  );
  forGm.push({ kind: "noted", topic: "gm", text: "This secret change is undone:" }, ...retold);
  keepSecrets(update, snapshot);
  writes.push(
    (db) => markUndone(db, table.id, snapshot.entry, snapshot.lastEntry),
    (db) => takeNotesBack(db, table.id, snapshot),
    (db) => dropSnapshots(db, table.id, snapshot.entry),
  );
  return true;
}

/** Says something to one person. The channel learns only that it was said. */
export function whisperTo(visit: Visit, person: Person, words: IntentOf<"say">): void {
  const { table, seat, events, hidden } = visit;
  const to = takeSeat(table, person).seat;
  if (to === seat.seat) refuse("That would whisper to yourself. Choose somebody else, or leave out to.");
  play(visit, words);
  const spoken = events.findIndex(({ kind }) => kind !== "seat");
  hidden.push(...events.splice(spoken));
  events.push({ kind: "whispered", from: seat.seat, to, number: publicNumber(table.ledger) + 1 });
}
