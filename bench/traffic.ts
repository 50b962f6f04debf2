import { join } from "node:path";
import { pino } from "pino";
import { startService } from "../src/cli/service.ts";
import { type StandIn, startStandIn } from "../src/practice/discord/stand-in.ts";
import { seededChance } from "../src/table/core/chance.ts";
import type { MapPicture } from "../src/views/map/picture.ts";
import { publicReply, type Rig, textOf } from "./bots.ts";
import { median } from "./measure.ts";
import { Player } from "./player.ts";

const GAMES = 24;
const SAMPLES = ["Wildman", "Zoya", "Doc Shock", "Warbot"];
/** Two models that regenerate can fight for ever. Such a battle is stopped, and is far above the median anyway. */
const MOST_TAPS = 300;
/** Maps are counted here, and timed apart. */
const PIXEL = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

/** What one battle takes, from `/scene start` to the victory. */
export interface Traffic {
  taps: number;
  requests: number;
  /** The requests that count against the global rate limit: all but the first answers to interactions. */
  limited: number;
  drawings: number;
  pictures: MapPicture[];
}

async function muster(standIn: StandIn): Promise<void> {
  publicReply(await standIn.as("gm").command("game start", { rules: "supersystem" }));
  for (const [seat, side] of Object.entries({ p1: "Red", p2: "Blue" }))
    for (const name of SAMPLES)
      publicReply(await standIn.as(seat).command("character sample", { name, as: `${side} ${name}` }));
}

/** Returns the number of taps. */
async function fight(standIn: StandIn, settled: () => Promise<void>): Promise<number> {
  const players = ["p1", "p2"].map((seat) => new Player(standIn.as(seat)));
  publicReply(await standIn.as("gm").command("scene start"));
  for (let taps = 0; taps < MOST_TAPS; taps++) {
    await settled();
    if (standIn.chat.all().slice(-2).map(textOf).join().includes("🏆")) return taps;
    const player = players.find(({ card }) => card);
    if (!player?.card) throw new Error("The battle is not won, and waits for nobody");
    publicReply(await player.tap(player.card));
  }
  return MOST_TAPS;
}

/** The bot runs in this process, so that its dice can be seeded and its drawings counted. */
async function play(rig: Rig, seed: number): Promise<Traffic> {
  // On a clock that stands still, a busy machine brings no deferrals into the count.
  const started = Date.now();
  const standIn = await startStandIn({ now: () => started });
  const pictures: MapPicture[] = [];
  const service = await startService({
    token: standIn.token,
    apiUrl: standIn.apiUrl,
    databasePath: join(rig.folder(), "traffic.db"),
    log: pino({ level: "error" }, process.stderr),
    chance: seededChance(`battle ${seed}`),
    painter: {
      async draw(picture) {
        pictures.push(picture);
        return PIXEL;
      },
    },
  });
  try {
    await muster(standIn);
    const before = standIn.requests.length;
    const taps = await fight(standIn, () => service.bot.settled());
    const requests = standIn.requests.slice(before);
    const limited = requests.filter(({ request }) => !request.endsWith("/callback")).length;
    return { taps, requests: requests.length, limited, drawings: pictures.length, pictures };
  } finally {
    await service.stop();
    await standIn.close();
  }
}

/** The medians of the seeded battles, with the pictures of the first. */
export async function measureTraffic(rig: Rig): Promise<Traffic> {
  const games: Traffic[] = [];
  // Several at once, since discord.js holds each bot to 50 requests a second.
  while (games.length < GAMES) games.push(...(await Promise.all([1, 2, 3, 4].map((n) => play(rig, games.length + n)))));
  const middle = (key: Exclude<keyof Traffic, "pictures">): number => median(games.map((game) => game[key]));
  return {
    taps: middle("taps"),
    requests: middle("requests"),
    limited: middle("limited"),
    drawings: middle("drawings"),
    pictures: games[0]?.pictures ?? [],
  };
}
