import type { Message } from "../../src/practice/discord/chat.ts";
import { type Club, DAY, HOUR, openClub } from "../play/club.ts";

/** Doc Shock's Sense beats Zoya's. */
const DOC_WINS = [5, 5, 5, 1, 1];
/** Indiana Jack has six action points, and Bruno two. */
export const JACK_LEADS = [6, 2];

function rounds(count: number, dice: number[]) {
  return Array.from({ length: count }, () => dice).flat();
}

/** Doc Shock (p1) against Zoya (p2), with no map. Doc goes first in each of the `loaded` rounds. */
export async function duel({ setUp = [] as string[], loaded = 1, zoya = "p2" } = {}) {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem map:none",
    "p1: /character sample name:Doc Shock",
    `${zoya}: /character sample name:Zoya`,
    "p1: /orders initiative:first",
    ...setUp,
  );
  club.dice(...rounds(loaded, DOC_WINS));
  await club.play("gm: /scene start");
  return club;
}

/** Indiana Jack (p1) and Bruno (p2) in free play. */
export async function expedition(...more: string[]) {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp map:none",
    "p1: /character sample name:Indiana Jack",
    "p2: /character sample name:Bruno",
    ...more,
  );
  return club;
}

/** The same in a scene. Each of the `loaded` turns goes Jack, the GM's Thug, Bruno. */
export async function ambush({ setUp = [] as string[], loaded = 1 } = {}) {
  const club = await expedition("gm: /gm spawn name:Thug", ...setUp);
  club.dice(...rounds(loaded, JACK_LEADS));
  await club.play("gm: /scene start");
  return club;
}

/** Whom the last line, or the last wait, pinged. A card that has only grown pings nobody again. */
export function pinged(club: Club) {
  return club.transcript.latest.flatMap(({ pings, sentAt }) => (sentAt === club.now() ? pings : []));
}

export function statusOf(club: Club) {
  return club.query("select status from games where is_current = 1")[0]?.status;
}

/** Every ping from the last line on, such as "2d 6h p1 reminded". */
export function diary(club: Club) {
  const start = club.message.sentAt;
  const noted = (message: Message) => {
    const hours = Math.floor((message.sentAt - start) / HOUR);
    const what = message.notification?.includes("A reminder") ? "reminded" : "pinged";
    return message.pings.map((seat) => `${Math.floor(hours / 24)}d ${hours % 24}h ${seat} ${what}`);
  };
  const { chat } = club.standIn;
  const lines = chat
    .all()
    .filter(({ sentAt }) => sentAt >= start)
    .flatMap(noted);
  chat.on("change", (change, message) => change === "posted" && lines.push(...noted(message)));
  return () => lines;
}

/** Lets days go by six hours at a time, and gives back all that the bot posted. */
export async function days(club: Club, count: number) {
  const news: string[] = [];
  for (let passed = 0; passed < count * DAY; passed += 6 * HOUR) news.push(await club.wait(6 * HOUR));
  return news.filter(Boolean).join("\n\n");
}
