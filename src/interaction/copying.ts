import { NameClash } from "../rules/play/roster/arrivals.ts";
import { copyIntent, copySources, pickSource } from "../table/club/team-copies.ts";
import type { Outcome } from "../table/core/finish.ts";
import { play } from "../table/core/update.ts";
import { buttonRows } from "../views/message/controls.ts";
import type { Press } from "../views/message/presses.ts";
import type { Reply } from "../views/message/reply.ts";
import { whisper } from "../views/message/reply.ts";
import type { Call, Response } from "./call.ts";

type Wanted = { from: string; as: string | null; rename: string | null };

/** Where names are taken, the refusal has a button that accepts the ones it offers. */
export async function copyTeam(
  { tables, caller }: Call,
  { from, ...wanted }: Wanted,
  gameId?: string,
): Promise<Outcome | Reply> {
  const table = await tables.read(caller);
  const source = pickSource(await copySources(tables, table, caller.user.id), from);
  const intent = { ...(await copyIntent(tables, source)), ...wanted };
  try {
    return await tables.visit(caller, (visit) => play(visit, intent), { gameId: gameId ?? table.id });
  } catch (error) {
    if (!(error instanceof NameClash) || wanted.rename) throw error;
    const press = { kind: "copy", gameId: table.id, from: source.key, as: wanted.as ?? "" } as const;
    return { ...whisper(error.message), rows: buttonRows([{ label: "Rename and bring", style: "main", press }]) };
  }
}

export async function pressedCopy(
  call: Call,
  { gameId, from, as }: Extract<Press, { kind: "copy" }>,
): Promise<Response> {
  const copied = await copyTeam(call, { from, as: as || null, rename: "auto" }, gameId);
  // The button goes, so that a second tap brings no second copy.
  return { ...copied, first: whisper("Copied, with the names that were offered.") };
}
