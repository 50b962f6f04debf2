import { join } from "node:path";
import { pino } from "pino";
import { startService } from "../src/cli/service.ts";
import { type StandIn, startStandIn } from "../src/practice/discord/stand-in.ts";
import { seededChance } from "../src/table/core/chance.ts";
import type { MapPicture } from "../src/views/map/picture.ts";
import { publicReply, type Rig, textOf } from "./bots.ts";
import { SAMPLES } from "./duels.ts";
import { median } from "./measure.ts";
import { Player } from "./player.ts";

const GAMES = 24;
/** Two models that regenerate can fight for ever. Such a battle is stopped, and is far above the median anyway. */
const MOST_TAPS = 300;
/** Maps are counted here, and timed apart. */
const PIXEL = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

/** What one battle takes, from `/scene start` to the victory. */
export interface Traffic {
  /** Times that the game waited for another person than the one who last acted. */
  handOvers: number;
  taps: number;
  requests: number;
  /** The requests that count against the global rate limit: all but those made through an interaction's token. */
  limited: number;
  drawings: number;
  pictures: MapPicture[];
}

export interface Battle {
  rules: "supersystem" | "pulp";
  /** The button that gives everyone's plans. Null for play by hand. */
  plans: RegExp | null;
  scenario?: string;
  /** The GM plans for the cast on starting the scene, rather than when it is first up. */
  gmPlansFirst?: boolean;
}

/** The first button of **Plan…**. */
export const TO_WIN = /^Play (for the goal|to win)/;

async function muster(standIn: StandIn, rules: Battle["rules"]): Promise<void> {
  publicReply(await standIn.as("gm").command("game start", { rules }));
  if (rules === "pulp") {
    for (const [seat, name] of Object.entries({ p1: "Indiana Jack", p2: "Vera Storm" }))
      publicReply(await standIn.as(seat).command("character sample", { name }));
    publicReply(await standIn.as("gm").command("gm spawn", { name: "Thug", count: 8 }));
    return;
  }
  for (const [seat, side] of Object.entries({ p1: "Red", p2: "Blue" }))
    for (const name of SAMPLES)
      publicReply(await standIn.as(seat).command("character sample", { name, as: `${side} ${name}` }));
}

async function fight(
  standIn: StandIn,
  { plans, scenario, gmPlansFirst }: Battle,
  settled: () => Promise<void>,
): Promise<Pick<Traffic, "taps" | "handOvers">> {
  const players = ["gm", "p1", "p2"].map((seat) => new Player(standIn.as(seat), plans));
  publicReply(await standIn.as("gm").command("scene start", scenario ? { scenario } : {}));
  const count = { taps: 0, handOvers: 0 };
  await settled();
  if (gmPlansFirst) count.taps += (await players[0]?.playAhead()) ?? 0;
  for (let last = players[0]; count.taps < MOST_TAPS; ) {
    await settled();
    if (
      standIn.chat
        .all()
        .slice(-3)
        .map(textOf)
        .some((text) => /🏆|ends in a draw/.test(text))
    )
      break;
    const player = last?.card ? last : players.find(({ card }) => card);
    if (!player?.card)
      throw new Error(
        `The battle is not won, and waits for nobody:\n${standIn.chat.all().slice(-3).map(textOf).join("\n\n")}`,
      );
    if (player !== last) count.handOvers++;
    last = player;
    count.taps += await player.play(player.card);
  }
  return count;
}

/** The bot runs in this process, so that its dice can be seeded and its drawings counted. */
export async function withSeededBot<T>(
  rig: Rig,
  seed: string,
  work: (standIn: StandIn, settled: () => Promise<void>, pictures: MapPicture[]) => Promise<T>,
): Promise<T> {
  // On a clock that stands still, a busy machine brings no deferrals into the count.
  const started = Date.now();
  const standIn = await startStandIn({ now: () => started });
  const pictures: MapPicture[] = [];
  const service = await startService({
    token: standIn.token,
    apiUrl: standIn.apiUrl,
    databasePath: join(rig.folder(), "traffic.db"),
    log: pino({ level: "error" }, process.stderr),
    chance: seededChance(seed),
    painter: {
      async draw(picture) {
        pictures.push(picture);
        return PIXEL;
      },
    },
  });
  try {
    return await work(standIn, () => service.bot.settled(), pictures);
  } finally {
    await service.stop();
    await standIn.close();
  }
}

function play(rig: Rig, battle: Battle, seed: number): Promise<Traffic> {
  return withSeededBot(rig, `battle ${seed}`, async (standIn, settled, pictures) => {
    await muster(standIn, battle.rules);
    const before = standIn.requests.length;
    const count = await fight(standIn, battle, settled);
    const requests = standIn.requests.slice(before);
    const limited = requests.filter(({ request }) => !/^\w+ \/(interactions|webhooks)\//.test(request)).length;
    return { ...count, requests: requests.length, limited, drawings: pictures.length, pictures };
  });
}

/** The medians of the seeded battles, with the pictures of the first. */
export async function measureTraffic(rig: Rig, battle: Battle): Promise<Traffic> {
  const games: Traffic[] = [];
  // Several at once, since discord.js holds each bot to 50 requests a second.
  while (games.length < GAMES)
    games.push(...(await Promise.all([1, 2, 3, 4].map((n) => play(rig, battle, games.length + n)))));
  const middle = (key: Exclude<keyof Traffic, "pictures">): number => median(games.map((game) => game[key]));
  return {
    handOvers: middle("handOvers"),
    taps: middle("taps"),
    requests: middle("requests"),
    limited: middle("limited"),
    drawings: middle("drawings"),
    pictures: games[0]?.pictures ?? [],
  };
}
