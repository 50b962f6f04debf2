import type { Message } from "../../src/practice/discord/chat.ts";
import { LIMITS } from "../../src/rules/text/limits.ts";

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

const FILES: Record<string, () => string> = {
  "maze.txt": maze,
  "heroes.txt": () => roster("Heroes", "Hero", 10, "Sidekick\nCarries Rifle"),
  // With that much Sense, Red has the initiative.
  "red.txt": () => roster("Red", "Red", LIMITS.models / 2, `Sen 40 ${SHOOTER}`),
  "blue.txt": () => roster("Blue", "Blue", LIMITS.models / 2, `Sen 1 ${SHOOTER}`),
  "red-dozen.txt": () => roster("Red", "Red", 12, `Sen 1 ${SHOOTER}`),
  "blue-dozen.txt": () => roster("Blue", "Blue", 12, `Sen 1 ${SHOOTER}`),
  "red-fifty.txt": () => roster("Red", "Red", 50, `Sen 1 ${SHOOTER}`),
  "blue-fifty.txt": () => roster("Blue", "Blue", 50, `Sen 1 ${SHOOTER}`),
  "giants.txt": () => roster("Giants", "Giant", 2, GIANT),
  "nested-game.json": () => nested(LIMITS.gameBytes),
  "nested-roster.json": () => nested(LIMITS.rosterBytes),
};

/** The file that a line attaches. `export.json` is the last game file that the bot handed out. */
export function fileNamed(name: string, messages: readonly Message[]): Buffer {
  if (name !== "export.json") return Buffer.from(FILES[name]?.() ?? "");
  const file = messages.flatMap(({ attachments }) => attachments).findLast((each) => each.name.endsWith(".json"));
  if (!file) throw new Error("No game has been exported");
  return file.bytes;
}
