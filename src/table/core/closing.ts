import type { Update } from "./update.ts";

export function revealSecret({ table, events }: Update): void {
  events.push({ kind: "secret-retired", secret: table.secret, from: table.ledger.secretFrom, to: table.rolls });
}

/** Ends a game past any undo, and lets its dice be checked. */
export function closeGame(update: Update, words?: string): void {
  const { table, events } = update;
  table.status = "ended";
  table.ledger.undo = null;
  if (words) events.push({ kind: "noted", topic: "table", text: words });
  revealSecret(update);
}
