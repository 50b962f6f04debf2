import { readFileSync } from "node:fs";
import { packageFile } from "../src/package-files.ts";
import { readMap } from "../src/rules/battlefield/map-text.ts";
import { seededDice } from "../src/rules/dice/dice.ts";
import { fight, muster, type Player } from "../src/rules/simulation/battles.ts";
import { superSystem } from "../src/rules/supersystem/rule-set.ts";
import { SUPER_SAMPLES } from "../src/rules/supersystem/sheets/samples.ts";
import { pick } from "../src/rules/text/names.ts";

const MAPS = ["arena", "street", "rooftops", "catacombs", "docks"];
const TEAMS = [
  ["Wildman", "Doc Shock"],
  ["Doc Shock", "Warbot"],
  ["Wildman", "Doc Shock", "Warbot"],
  ["Wildman", "Wildman", "Warbot"],
  ["Wildman", "Zoya", "Doc Shock", "Warbot"],
];

/** The bot's weights were chosen on seeds below this one. */
const FIRST_SEED = 1_000_000;
const BATTLES = 1000;

export interface Tally {
  won: number;
  lost: number;
  unfinished: number;
}

/** Mirrored teams: every make-up on every map, with the bot on each edge in turn. */
export function tournament(
  opponent: (seed: number) => Player,
  { battles = BATTLES, firstSeed = FIRST_SEED, teams = TEAMS, maps = MAPS } = {},
): Tally {
  const fixtures = maps.flatMap((map) => {
    const field = readMap(readFileSync(packageFile("maps", `${map}.txt`), "utf8"), map);
    return teams.flatMap((names) => {
      const lineups = ["South", "North"].map((edge) => ({
        members: names.map((name, index) => ({
          name: `${edge} ${name} ${index + 1}`,
          sheet: pick(SUPER_SAMPLES, name, "sample").sheet,
        })),
      }));
      const game = muster(lineups, field);
      return [0, 1].map((side) => ({ game, side }));
    });
  });
  const tally = { won: 0, lost: 0, unfinished: 0 };
  for (const [index, { game, side }] of fixtures.entries()) {
    for (let battle = index; battle < battles; battle += fixtures.length) {
      const seed = firstSeed + battle;
      const players = [opponent(seed), opponent(seed)].with(side, superSystem.autoplay);
      const { winner } = fight(game, seededDice(seed), players);
      tally[winner === null ? "unfinished" : winner === side ? "won" : "lost"]++;
    }
  }
  return tally;
}
