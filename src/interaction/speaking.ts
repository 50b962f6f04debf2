import type { Person } from "../records/seats.ts";
import type { Expectation } from "../records/table.ts";
import { refuse } from "../rules/text/refusal.ts";
import type { Visit } from "../table/core/update.ts";
import { play } from "../table/core/update.ts";
import { whisperTo } from "../table/play/secrets.ts";
import type { Press } from "../views/message/presses.ts";
import type { Entries } from "../views/turn/forms.ts";
import { entryBlocks, refusedForm, speechForm } from "../views/turn/forms.ts";
import type { Call, Response } from "./call.ts";

type SayPress = Extract<Press, { kind: "say" }>;

export function speak(
  { tables, caller }: Call,
  { text, character, to }: { text: string; character: string | null; to: Person | null },
  expected?: Expectation,
): Promise<Response> {
  const words = { kind: "say", text, character } as const;
  const work = (visit: Visit): void => (to ? whisperTo(visit, to, words) : play(visit, words));
  return tables.visit(caller, work, expected);
}

export async function openSpeechForm(
  { tables, caller }: Call,
  character: string | null,
  to: Person | null,
): Promise<Response> {
  const { id: gameId } = await tables.readHere(caller);
  // Refused now, rather than after the form has been filled in.
  if (to?.bot) refuse("A bot can be neither GM nor player. Choose a person.");
  if (to?.id === caller.user.id) refuse("That would whisper to yourself. Choose somebody else, or leave out to.");
  const press = { kind: "say", gameId, userId: to?.id ?? "", userName: to?.name ?? "" } as const;
  return { form: speechForm(press, { character: character ?? "" }) };
}

export async function submitSpeech(call: Call, press: SayPress, entries: Entries): Promise<Response> {
  const { gameId, userId, userName } = press;
  const to = userId ? { id: userId, name: userName || null, bot: false } : null;
  try {
    return await speak(call, { text: entries.text ?? "", character: entries.character || null, to }, { gameId });
  } catch (error) {
    return refusedForm(error, entryBlocks(entries), press);
  }
}
