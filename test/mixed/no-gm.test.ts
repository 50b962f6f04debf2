import { expect, test } from "vitest";
import { MINUTE } from "../../src/records/challenge.ts";
import { publicView } from "../../src/records/seats.ts";
import { partyTeams } from "../../src/rules/state/party.ts";
import { isRuling } from "../../src/rules/state/questions.ts";
import { readyLessons } from "../../src/table/adventures/lessons.ts";
import { readyAdventures } from "../../src/table/adventures/ready-made.ts";
import { writePress } from "../../src/views/message/presses.ts";
import { randomness } from "../rules/random-play.ts";
import * as promises from "./promises.ts";
import { idsIn, isPress, PEOPLE, Room, whoIs } from "./room.ts";

const [LAST = 0, FIRST = 1] = (process.env.MIXED ?? "6").split("-").map(Number).reverse();
const STEPS = 90;

const ANYTHING = [
  "/spar",
  "/game undo",
  "/game undo",
  "/game leave",
  "/game pause",
  "/game resume",
  "/game resume",
  "/game recap",
  "/game status",
  "/away",
  "/away until:back",
  "/orders plan:goal",
  "/scene concede",
  "/scene join",
  "/scene start",
  "/scene end",
  "/character sample name:Zoya",
  "/gm rest who:all",
  "/act doing:sing skill:Strength",
  "/move to:nearest",
  "/notes show",
  "/turn",
  "wait",
  "wait",
  "wait",
  "restart",
];

test.each(Array.from({ length: LAST - FIRST + 1 }, (_, index) => FIRST + index))(
  "mixed random play with no GM, seed %i",
  async (seed) => {
    const { chance, pick } = randomness(seed);
    const opening =
      seed % 4 === 0 ? `lesson:${pick(readyLessons()).id}` : `adventure:${readyAdventures()[seed % 3].name}`;
    const story: string[] = [];
    let room = new Room(seed);
    try {
      await room.do("p1", `/spar ${opening}`);
      for (let steps = 0; steps < STEPS; steps++) {
        const before = await room.table();
        if (before.status === "ended") break;
        const awaited = before.seats.flatMap(({ waiting, userId }) => (waiting && whoIs(userId)) || []);
        const who = awaited.length > 0 && chance(75) ? pick(awaited) : pick(PEOPLE);
        const buttons = [...room.state.card.ids, ...(room.state.panels[who] ?? [])].filter(
          (id) => !isPress(id, "replay"),
        );
        const line = chance(1) ? writePress({ kind: "erase" }) : (chance(75) && pick(buttons)) || pick(ANYTHING);
        story.push(`${who}: ${line}`);
        room.state.turn++;
        room.state.time += MINUTE;
        if (line === "restart") {
          const old = room;
          room = old.copy();
          old.close();
          continue;
        }
        const heard = await room.do(who, line);
        room.state.panels[who] = heard.privately.flatMap(idsIn);
        if (heard.refusal) story.push(`    ${heard.refusal}`);
        const after = await room.table().catch(() => null);
        if (!after) break;

        const said = [heard.refusal, ...heard.openly, ...heard.privately].join("\n");
        expect(said.replace(/has no GM|GM: none|that game's GM/g, ""), "what was said").not.toMatch(/\bGM\b|\/gm /);
        expect(after.game.questions.filter(isRuling), "rulings that wait").toEqual(
          after.status === "playing" ? [] : expect.anything(),
        );
        expect(JSON.stringify(publicView(after).game), "the players' game").not.toMatch(/"deeds"|"reveals"/);
        const present = after.seats.filter(
          ({ seat, awayUntil }) => !awayUntil && partyTeams(after.game).some(({ owner }) => owner === seat),
        );
        if (after.status === "playing" && present.length > 0 && !after.seats.some(({ waiting }) => waiting))
          expect.fail("Nobody is awaited");
        const step = { room, deed: { who, line }, heard, before, after };
        if (after.ledger.entries !== before.ledger.entries) await promises.exportIsTheGame(step);
      }
    } catch (error) {
      if (error instanceof Error) error.message += `\n\n${story.join("\n")}`;
      throw error;
    } finally {
      room.close();
    }
  },
);
