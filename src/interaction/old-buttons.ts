import { publicView } from "../records/seats.ts";
import { challengesAwaiting } from "../table/club/challenges.ts";
import { whisper } from "../views/message/reply.ts";
import { repostedCard } from "../views/pages/challenges.ts";
import { promptOf } from "../views/turn/prompt.ts";
import type { Call, Response } from "./call.ts";
import { inPublic } from "./sharing.ts";

const OLD = "That button is from an older version of the bot, so nothing was done.";

/** A button that cannot be read gets today's card: of the challenge that it names, if that waits for its presser, or else of the game. */
export async function todaysCard(call: Call, button: string): Promise<Response> {
  const { tables, caller } = call;
  const waiting = await challengesAwaiting(tables, caller.user.id);
  const challenge = waiting.find(({ id }) => button.includes(id));
  if (challenge) return inPublic(call, () => repostedCard(challenge));

  const table = await tables.find({ ...caller, parentId: null });
  if (table && promptOf(publicView(table)))
    return { ...(await tables.repost(caller)), aside: whisper(`${OLD} Use the new card.`) };
  return whisper(`${OLD} The command that posted it gives a new one, and /help lists the commands.`);
}
