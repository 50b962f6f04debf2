import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { takeSeat } from "../../src/records/seats.ts";
import type { Table } from "../../src/records/table.ts";
import { openField } from "../../src/rules/battlefield/field.ts";
import { rulesOf } from "../../src/rules/referee/registry.ts";
import { type Game, RULES_NAMES, type RulesName } from "../../src/rules/state/game.ts";
import type { Actor } from "../../src/rules/state/rule-set.ts";
import { Refusal } from "../../src/rules/text/refusal.ts";
import { openStore } from "../../src/store/open.ts";
import { lastSnapshot } from "../../src/store/snapshots.ts";
import { seededChance } from "../../src/table/core/chance.ts";
import { type Caller, requireExpected, Tables } from "../../src/table/core/tables.ts";
import { HOUR } from "../../src/table/core/waits.ts";
import { eraseGame, startGame } from "../../src/table/play/lifecycle.ts";
import { sweep } from "../../src/table/play/reminders.ts";
import { undo } from "../../src/table/play/undo.ts";
import { actorFor, GM, type Play, randomField, randomness, randomOpening, randomPlay } from "../rules/random-play.ts";

/** `GAMES=300 npx vitest run test/over-weeks/undo-property` looks further. */
const GAMES = Number(process.env.GAMES ?? 5);
const STEPS = 120;

/** A co-GM with no team, who may undo anything unasked. */
const UMPIRE = 8;

/** Every intent but talk, and a deadline. */
const KINDS = `act activate answer attack award call-save check concede create create-team damage deadline deploy done
  edit edit-team end-scene field heal import-team join leave move orders pass place react remove rest retire sample save
  set setting situation set-difficulty skip spawn start-scene terrain use weapon`.split(/\s+/);

/** Steps that random play seldom finds, for once a scene has started. */
function rareSteps(rules: RulesName): Play[] {
  const [sample] = rulesOf({ rules }).sheets.samples;
  const member = { name: "Newcomer", sheet: sample?.sheet, squad: null, portrait: null, leader: false };
  const newcomer = actorFor(4);
  return [
    { by: newcomer, intent: { kind: "import-team", roster: { name: "Latecomers", members: [member] } } },
    { by: newcomer, intent: { kind: "use", character: "Newcomer" } },
    { by: newcomer, intent: { kind: "edit", character: "Newcomer", portrait: "https://example.com/new.png" } },
    { by: GM, intent: { kind: "create", name: "Spare", stats: rulesOf({ rules }).sheets.example, owner: "gm" } },
    { by: GM, intent: { kind: "remove", who: "Spare" } },
    { by: GM, intent: { kind: "create-team", name: "Reserves" } },
    { by: GM, intent: { kind: "edit-team", team: "Reserves", side: "Allies" } },
    { by: GM, intent: { kind: "weapon", name: "Sling", normal: "10" } },
    { by: GM, intent: { kind: "set-difficulty", level: "ask" } },
    { by: GM, intent: { kind: "check", who: "Newcomer", skill: "strength", ask: false } },
    { by: GM, intent: { kind: "join", who: "Newcomer" } },
    ...["A1", "H8"].map((at): Play => ({ by: newcomer, intent: { kind: "deploy", who: "Newcomer", at } })),
    { by: GM, intent: { kind: "award", who: "Newcomer", points: 5 } },
    { by: GM, intent: { kind: "set", who: "Newcomer", vitality: 2 } },
    { by: GM, intent: { kind: "heal", who: "Newcomer", amount: 1 } },
    { by: GM, intent: { kind: "damage", who: "Newcomer", amount: 1 } },
    { by: GM, intent: { kind: "rest", who: "Newcomer" } },
    { by: GM, intent: { kind: "place", who: "Newcomer", at: "G3" } },
    { by: GM, intent: { kind: "terrain", terrain: "cover", area: "H5" } },
    { by: GM, intent: { kind: "call-save", who: "Newcomer", damage: 1, ask: true } },
    { by: newcomer, intent: { kind: "save" } },
    { by: GM, intent: { kind: "situation", text: "A shot rings out", who: "Newcomer" } },
    { by: newcomer, intent: { kind: "react", choice: "decline" } },
    { by: GM, intent: { kind: "skip" } },
    { by: newcomer, intent: { kind: "leave" } },
    { by: GM, intent: { kind: "join", who: "Newcomer" } },
    { by: newcomer, intent: { kind: "concede" } },
    { by: newcomer, intent: { kind: "retire" } },
    { by: GM, intent: { kind: "end-scene" } },
    { by: GM, intent: { kind: "start-scene" } },
  ];
}

/** Ids are never used twice, so they alone do not go back. */
function apartFromIds({ nextId: _, questions, ...game }: Game) {
  return { ...game, questions: questions.map(({ id: _, ...question }) => question) };
}

function expectDead(table: Table, old: Table) {
  const gameId = table.id;
  expect(() => requireExpected(table, { gameId, revision: old.ledger.revision })).toThrow(Refusal);
  for (const { id } of old.game.questions)
    expect(() => requireExpected(table, { gameId, question: id })).toThrow(Refusal);
}

/** Tables on a real SQLite file, which note every handful of dice that goes into a stored move. */
async function openTables() {
  const folder = mkdtempSync(join(tmpdir(), "cliffhanger-test-"));
  const store = await openStore(join(folder, "undo.db"));
  onTestFinished(async () => {
    await store.close();
    rmSync(folder, { recursive: true, force: true });
  });
  const drawn: string[] = [];
  const chance = seededChance("undo");
  const clock = { now: 0 };
  const tables = new Tables(store.db, () => clock.now, {
    ...chance,
    faces(secret, n, ...handful) {
      drawn.push(`${secret} ${n}`);
      return chance.faces(secret, n, ...handful);
    },
  });
  return { tables, drawn, clock };
}

let interactions = 0;

type Opened = Awaited<ReturnType<typeof openTables>>;

function person(seat: Actor["owner"]) {
  return { id: `seat ${seat}`, name: null, bot: false };
}

function as(seat: Actor["owner"]): Caller {
  const place = { channelId: "table", parentId: null, guildId: "guild", manager: false };
  return { interactionId: String(interactions++), replyToken: "", user: person(seat), ...place };
}

async function attemptPlay({ tables, drawn }: Opened, { by, intent }: Play) {
  const handfuls = drawn.length;
  await tables.play(as(by.owner === "bot" ? GM.owner : by.owner), intent).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    drawn.length = handfuls;
  });
}

async function passDeadline({ tables, clock }: Opened) {
  clock.now += 720 * HOUR;
  await sweep(tables, (_, error) => expect.unreachable(String(error)));
}

/** Plays one game at random, undoing a step or two now and then, and any kind of step that is not yet in `undone`. */
async function playAndUndo(opened: Opened, rules: RulesName, seed: number, undone: Set<string>) {
  const { tables } = opened;
  const random = randomness(seed);
  let { table } = await startGame(tables, as(1), { rules, usualField: randomField(random) }, (visit) => {
    visit.table.game.settings = { ...visit.table.game.settings, deadline: 24 };
    for (let seat = 1; seat <= 9; seat++)
      takeSeat(visit.table, person(seat)).role = seat === UMPIRE || seat === GM.owner ? "gm" : "player";
  });
  const newest = async () => (await lastSnapshot(tables.db, table.id))?.entry;

  const opening = [...randomOpening(rules, random), ...rareSteps(rules)];
  if (random.chance(50)) opening.unshift({ by: GM, intent: { kind: "field", field: openField(12, 12) } });
  const steps: { before: Table; kind: string }[] = [];
  for (let count = 0; count < STEPS && table.status === "playing"; count++) {
    const scripted = opening.shift();
    const next = scripted ?? (random.chance(6) ? null : randomPlay(table.game, random, 50));
    const [before, top] = [table, await newest()];
    await (next ? attemptPlay(opened, next) : passDeadline(opened));
    table = await tables.read(as(1));
    const kind = next?.intent.kind ?? "deadline";
    if ((await newest()) === top) {
      expect(table.game, `${kind} cannot be undone`).toEqual(before.game);
      continue;
    }
    steps.push({ before, kind });

    const depth = undone.has(kind) ? random.pick(scripted ? [0] : [0, 0, 1, 1, 2]) : 1;
    for (const step of steps.splice(Math.max(0, steps.length - depth)).toReversed()) {
      const after = table;
      await tables.visit(as(UMPIRE), undo);
      table = await tables.read(as(1));
      expect(apartFromIds(table.game), `undo of ${step.kind}`).toEqual(apartFromIds(step.before.game));
      // A secret step must not give itself away by replacing the card.
      if (after.ledger.secretSteps.length > table.ledger.secretSteps.length)
        expect(table.ledger.revision).toBe(after.ledger.revision);
      else for (const old of [step.before, after]) expectDead(table, old);
      undone.add(step.kind);
      if (scripted) opening.unshift(scripted);
    }
  }
  await eraseGame(tables, as(UMPIRE), table.id);
}

test("in both games, undo of every kind of step restores the state, repeats no dice and kills old buttons", async () => {
  const opened = await openTables();
  const undone = new Set<string>();

  await fc.assert(
    fc.asyncProperty(fc.noBias(fc.nat()), async (seed) => {
      for (const rules of RULES_NAMES) await playAndUndo(opened, rules, seed, undone);
    }),
    { seed: 5, numRuns: GAMES, endOnFailure: true },
  );

  expect(KINDS.filter((kind) => !undone.has(kind))).toEqual([]);
  expect(opened.drawn.length).toBeGreaterThan(100);
  expect(new Set(opened.drawn).size).toBe(opened.drawn.length);
});
