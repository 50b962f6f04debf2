import type { Reply } from "../views/message/reply.ts";
import type { Call } from "./call.ts";

const forEveryone = Symbol("for everyone");

/** A reply that the channel is shown. Any other is for its caller alone, and only `inPublic` makes one of these. */
export type PublicReply = Reply & { readonly [forEveryone]: true };

export function isPublic(reply: Reply): reply is PublicReply {
  return forEveryone in reply;
}

/** The same call, for which a game is read as the whole channel sees it, whoever made it. */
export function asOnlooker(call: Call): Call {
  return { ...call, caller: { ...call.caller, onlooker: true } };
}

type Answer = (call: Call) => Reply | Promise<Reply>;

/** Answers where everyone can read it, and so from what everyone may know. */
export async function inPublic(call: Call, answer: Answer): Promise<PublicReply> {
  return { ...(await answer(asOnlooker(call))), [forEveryone]: true };
}

/** For a command with a `share` option. */
export function sharedIf(share: boolean | null, call: Call, answer: Answer): Reply | Promise<Reply> {
  return share ? inPublic(call, answer) : answer(call);
}
