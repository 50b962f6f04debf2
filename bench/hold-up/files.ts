import { createCanvas } from "@napi-rs/canvas";
import type { Message } from "../../src/practice/discord/chat.ts";
import { PICTURE_LIMITS } from "../../src/records/pictures.ts";
import { ADVENTURE_LIMITS } from "../../src/rules/adventures/format.ts";
import { LIMITS } from "../../src/rules/text/limits.ts";

export const HEROES = 10;
const SIZE = 60;
/** Open rows at each end, in which 190 models can deploy. */
const CAMP = 7;

/** The largest map, as one corridor that doubles back twelve times, with pillars all the way for a search to go round. */
function maze(): string {
  const rows = Array.from({ length: SIZE }, (_, row) => {
    const depth = row - CAMP;
    if (depth < 0 || row >= SIZE - CAMP - 1 || depth % 2 === 1) return ".".repeat(SIZE);
    if (depth % 4 === 2) return ".#.".repeat(SIZE / 3);
    return depth % 8 === 0 ? `${"#".repeat(SIZE - 1)}.` : `.${"#".repeat(SIZE - 1)}`;
  });
  return rows.join("\n");
}

/** `count` models with the same stats, numbered from 1. */
function roster(team: string, name: string, count: number, stats: string): string {
  const members = Array.from({ length: count }, (_, place) => `Name: ${name} ${place + 1}\n${stats}`);
  return [`Team: ${team}`, ...members].join("\n\n");
}

function nested(bytes: number): string {
  const head = '{"format": "cliffhanger-game", "version": 1, "game": ';
  const depth = Math.floor((bytes - head.length - 1) / 2);
  return `${head}${"[".repeat(depth)}${"]".repeat(depth)}}`;
}

const SHOOTER = "Stk 8[1] Dge 4 Str 4 Tou 4 Mnd 2 Res 4 AP 10 Vitality 6 Ranged 6[1] Regeneration 2";
const GIANT = "Stk 100[100] Dge 100[100] Str 100[100] Tou 100[100] Mnd 4 Res 4 Sen 1 AP 10 Vitality 99";

/** Each scene has as many parts, things and goals as it may, in the maze. The second hides its cast. */
function adventure(models: number): string {
  const { parts } = ADVENTURE_LIMITS;
  const cast = (hidden: boolean): object[] =>
    Array.from({ length: parts }, (_, part) => ({
      name: `Gang ${String.fromCharCode(65 + part)}`,
      stats: "Extra, carries rifle",
      counts: [Math.ceil((models - HEROES - part) / parts)],
      at: `D${1 + 2 * part}:BH${1 + 2 * part}`,
      hidden,
    }));
  const scenes = [false, true].map((hidden) => ({
    name: hidden ? "Ambush" : "Siege",
    map: maze().split("\n").filter(Boolean),
    heroes: "south edge",
    cast: cast(hidden),
    things: Array.from({ length: LIMITS.things }, (_, at) => ({ name: `Gate ${at}`, kind: "door", at: `B${20 + at}` })),
    goals: Array.from({ length: LIMITS.goals }, (_, at) => ({ win: `last ${10 + at} turns`, side: "cast" })),
  }));
  return JSON.stringify({ name: "Epic", rules: "pulp", scenes });
}

/** As many pixels as are allowed, with detail that is hard to pack. */
function photo(): Buffer {
  const side = Math.sqrt(PICTURE_LIMITS.pixels);
  const canvas = createCanvas(side, side);
  const pen = canvas.getContext("2d");
  for (let at = 0; at < 20_000; at++) {
    pen.fillStyle = `hsl(${(at * 47) % 360} 60% 50%)`;
    pen.fillRect((at * 733) % side, (at * at) % side, 60, 60);
  }
  return canvas.encodeSync("jpeg", 70);
}

const FILES: Record<string, (models: number) => string | Buffer> = {
  "photo.jpg": photo,
  "maze.txt": maze,
  "adventure.json": adventure,
  "heroes.txt": () => roster("Heroes", "Hero", HEROES, "Sidekick\nCarries Rifle"),
  // With that much Sense, Red has the initiative.
  "red.txt": (models) => roster("Red", "Red", models, `Sen 40 ${SHOOTER}`),
  "blue.txt": (models) => roster("Blue", "Blue", models, `Sen 1 ${SHOOTER}`),
  "even-red.txt": (models) => roster("Red", "Red", models, `Sen 1 ${SHOOTER}`),
  "giants.txt": () => roster("Giants", "Giant", 2, GIANT),
  "nested-game.json": () => nested(LIMITS.gameBytes),
  "nested-roster.json": () => nested(LIMITS.rosterBytes),
};

/** The file that a line attaches. `red-12.txt` has 12 models, and `export.json` is the last game file that the bot handed out. */
export function fileNamed(name: string, messages: readonly Message[]): Buffer {
  const [size = "", models] = /-(\d+)/.exec(name) ?? [];
  if (name !== "export.json") return Buffer.from(FILES[name.replace(size, "")]?.(Number(models)) ?? "");
  const file = messages.flatMap(({ attachments }) => attachments).findLast((each) => each.name.endsWith(".json"));
  if (!file) throw new Error("No game has been exported");
  return file.bytes;
}
