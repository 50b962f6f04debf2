import { EXIT, HostError } from "../config.ts";

/** As typed. */
export interface LiveOptions {
  live: string;
  ping?: string;
  wait?: string;
}

export interface Request {
  channelId: string;
  userId: string | null;
  seconds: number;
}

const SECONDS = { usual: 120, most: 600 };

/** An id, a mention, or a link to the channel or to a message in it. */
const CHANNEL =
  /^(?:(\d{15,20})|<#(\d{15,20})>|<?(?:https?:\/\/)?(?:\w+\.)?discord(?:app)?\.com\/channels\/(?:\d+|@me)\/(\d{15,20})(?:\/\d*)?>?)$/;
const USER = /^(?:(\d{15,20})|<@!?(\d{15,20})>)$/;

function idIn(text: string, pattern: RegExp): string | undefined {
  return pattern.exec(text.trim())?.slice(1).find(Boolean);
}

function wrong(message: string): never {
  throw new HostError(message, EXIT.setting);
}

export function readRequest({ live, ping, wait = String(SECONDS.usual) }: LiveOptions): Request {
  const channelId =
    idIn(live, CHANNEL) ??
    wrong("--live takes a channel's link, id or mention. Right-click the channel, and Copy Link.");
  const userId =
    ping === undefined
      ? null
      : (idIn(ping, USER) ?? wrong("--ping takes a user's id. In Developer Mode, right-click them, and Copy User ID."));
  if (!/^\d+$/.test(wait) || Number(wait) > SECONDS.most) wrong(`--wait takes seconds, from 0 to ${SECONDS.most}.`);
  return { channelId, userId, seconds: Number(wait) };
}
