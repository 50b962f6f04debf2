import { expect, test } from "vitest";
import { MINUTE } from "../../src/records/challenge.ts";
import type { TableEvent } from "../../src/records/journal.ts";
import type { Table } from "../../src/records/table.ts";
import { RULES_NAMES } from "../../src/rules/state/game.ts";
import { writePress } from "../../src/views/message/presses.ts";
import { type Random, randomness } from "../rules/random-play.ts";
import { type Deed, nextDeed, opening } from "./deeds.ts";
import * as promises from "./promises.ts";
import { type Heard, idsIn, PEOPLE, Room, whoIs } from "./room.ts";

const QUICK = 6;
/** `MIXED=500` plays that many games, and `MIXED=17-17` plays one again. */
const [LAST = 0, FIRST = 1] = (process.env.MIXED ?? `${QUICK}`).split("-").map(Number).reverse();
const STEPS = 100;

const FOUND = /notices something|Out of hiding|comes to light|Clue/;
const LOOKS = [
  "/game recap",
  "/help",
  "/game export",
  "/game log",
  "/orders",
  "/notes show",
  "/team list",
  "/team show team:The cast",
  "/team show team:Shades",
  "/character show name:Lurker",
  "/odds attack attacker:Ann target:Shade range:4",
  writePress({ kind: "more", gameId: "GAME", model: null }),
];

const isTableNight = (seed: number) => seed % 10 === 5 || seed % 10 === 6;

const tally: Record<string, number> = {};
function count(what: string, times = 1) {
  tally[what] = (tally[what] ?? 0) + times;
}

/** The GM saves the game, and carries it on in the next channel. */
async function moveHouse(room: Room, gm: string) {
  const { file } = await room.do(gm, "/game export");
  room.state.channel++;
  return room.do(gm, "/game import file:game.json", file ?? undefined);
}

/** Two games that are played alike, and differ in the GM's secrets. */
class Twins {
  rooms: [Room, Room];

  constructor(seed: number) {
    this.rooms = [new Room(seed), new Room(seed)];
  }

  /** Both start again from what this one has stored. */
  become(first: Room, second: Room) {
    const old = this.rooms;
    this.rooms = [first.copy(), second.copy()];
    for (const room of old) room.close();
  }

  async do({ who, line, twin = line, onlyTwin }: Deed) {
    if (line === "restart") this.become(...this.rooms);
    const heard: Heard[] = [];
    for (const [index, room] of this.rooms.entries()) {
      room.state.turn++;
      room.state.time += MINUTE;
      const own = index === 0 ? (onlyTwin ? null : line) : twin;
      if (own === "move") heard.push(await moveHouse(room, who));
      else if (own && own !== "restart") heard.push(await room.do(who, own));
      else heard.push({ refusal: null, openly: [], privately: [], events: [], file: null });
      const panel = heard[index]?.privately ?? [];
      if (panel.length > 0) room.state.panels[who] = panel.flatMap(idsIn);
    }
    return heard as [Heard, Heard];
  }
}

/** A secret has come out, or the GM has acted on what they alone know. From here on the games may differ. */
function mayPart({ who, line, twin, onlyTwin }: Deed, heard: [Heard, Heard], tables: Table[]) {
  const [first, second] = heard;
  const said = heard.flatMap(({ openly }) => openly).join();
  if (heard.some(({ events }) => FOUND.test(JSON.stringify(events)))) return true;
  // The bot may heal with a power from a private sheet, and the dice are shown.
  const isOutOfSheet = (event: TableEvent) => event.kind === "healing" && /Nightfall|Daybreak/.test(event.power);
  if (heard.some(({ events }) => events.some(isOutOfSheet))) return true;
  const secretGoal =
    /The scene goes on/.test(said) &&
    heard.some(({ events }) => events.some((event) => event.kind === "automatic" && event.owner === "gm"));
  if (secretGoal) return true;
  if (!tables[0]?.seats.some(({ role, userId }) => role === "gm" && whoIs(userId) === who)) return false;
  if (twin !== undefined || onlyTwin) return twin === null || onlyTwin ? false : first.refusal !== second.refusal;
  // A team that is handed to a player keeps no private sheets, and its hidden members are theirs to see.
  if (/^\/team edit team:(Shades|The cast|Cult) owner:/.test(line)) return true;
  const begun =
    tables.some(({ game }) => game.draft) &&
    heard.some(({ events }) => events.some(({ kind }) => kind === "scene-started"));
  return begun || (first.openly.length === 0) !== (second.openly.length === 0);
}

async function secretsStaySecret(twins: Twins, deed: Deed, heard: [Heard, Heard], tables: Table[], random: Random) {
  const [first, second] = twins.rooms;
  if (mayPart(deed, heard, tables)) return twins.become(first, first);
  const { seats } = await first.table();
  const gms = [...seats, ...(tables[0]?.seats ?? [])].flatMap(
    ({ role, userId }) => (role === "gm" && whoIs(userId)) || [],
  );
  const reach = ({ refusal, openly, privately }: Heard, who: string) =>
    gms.includes(who) ? { openly } : { refusal, openly, privately };
  expect(reach(heard[1], deed.who), "what the twin was told").toEqual(reach(heard[0], deed.who));
  const player = random.pick(PEOPLE.filter((who) => !gms.includes(who)));
  for (const look of [random.pick(["/game status", "/map"]), random.pick(LOOKS)])
    expect(reach(await second.do(player, look), player), `${player}'s ${look}`).toEqual(
      reach(await first.do(player, look), player),
    );
  if (JSON.stringify((await first.table()).game) !== JSON.stringify((await second.table()).game))
    count("steps with differing secrets");
}

const seeds = Array.from({ length: LAST - FIRST + 1 }, (_, index) => FIRST + index);

test.each(seeds)("mixed random play, seed %i", async (seed) => {
  const random = randomness(seed);
  const twins = new Twins(seed);
  const story: string[] = [];
  try {
    for (const deed of opening(RULES_NAMES[seed % 2] ?? "pulp", random, isTableNight(seed))) {
      story.push(`${deed.who}: ${deed.line}`);
      expect((await twins.do(deed))[0].refusal).toBeNull();
    }
    for (let steps = 0; steps < STEPS; steps++) {
      const [before, twinBefore] = [await twins.rooms[0].table(), await twins.rooms[1].table()];
      const deed = nextDeed(twins.rooms[0], before, random);
      const which = deed.onlyTwin ? " (twin only)" : deed.twin === undefined ? "" : ` (twin: ${deed.twin})`;
      story.push(`${deed.who}: ${deed.line}${which}`);
      const heard = await twins.do(deed);
      if (heard[0].refusal) story.push(`    ${heard[0].refusal}`);
      const [room] = twins.rooms;
      // The last person to be erased takes the game with them.
      const after = await room.table().catch(() => null);
      if (!after) break;

      const step = { room, deed, heard: heard[0], before, after };
      if (after.ledger.entries !== before.ledger.entries) await promises.exportIsTheGame(step);
      await promises.undoGivesItBack(step);
      promises.nothingRisesUnbidden(step);
      promises.endsWhenItShould(step);
      count("buttons", await promises.buttonsAreAccepted(step));
      await secretsStaySecret(twins, deed, heard, [before, twinBefore], random);

      count(heard[0].refusal ? "refusals" : "steps");
      for (const event of heard[0].events) {
        if (event.kind === "automatic") count(`played for: ${event.why}`);
        if (event.kind === "goal-met") count("goals met");
        if (event.kind === "turns") count(event.on ? "fights begun" : "fights stopped");
        if (event.kind === "noticed") count("secrets noticed");
        if (["scene-ended", "attack", "shot", "explosion"].includes(event.kind)) count(event.kind);
        if (event.kind === "undo" && event.change === "done") count("undone");
      }
    }
  } catch (error) {
    if (error instanceof Error) error.message += `\n\n${story.join("\n")}`;
    throw error;
  } finally {
    for (const room of twins.rooms) room.close();
  }
});

test.skipIf(seeds.length < QUICK)("between them, those games met every feature", () => {
  if (process.env.MIXED) console.log(tally);
  const played = ["plan", "bot", "away"].map((why) => `played for: ${why}`);
  const met = ["attack", "shot", "explosion", "goals met", "scene-ended", "undone", "secrets noticed", ...played];
  expect(Object.keys(tally)).toEqual(expect.arrayContaining([...met, "fights begun", "fights stopped"]));
  expect(tally["steps with differing secrets"]).toBeGreaterThan((seeds.length * STEPS) / 4);
});
