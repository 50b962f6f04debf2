// One database, with a bot that is killed again and again. `run.ts` starts this.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import type { Fault } from "../../src/practice/discord/faults.ts";
import { startStandIn } from "../../src/practice/discord/stand-in.ts";
import { facesUnder } from "../../src/table/core/chance.ts";
import { BUILT, launch } from "../hosting/program.ts";
import { audit } from "./audit.ts";
import { Club } from "./league.ts";
import { oneOf, Players, type Random } from "./players.ts";

const [kills = 0, games = 0, seed = 0] = process.argv.slice(2).map(Number);

/** The seed fixes each party's choices. How they interleave, and the dice, are left to chance. */
function randomFor(party: string): Random {
  let n = 0;
  return (bound) => (facesUnder(`${seed} ${party}`, n++, 1, 1_000_000)[0] ?? 0) % bound;
}

/** By the bot's clock, between a kill and the next start. */
const DOWNTIME = 5000;
const DAY = 86_400_000;

const TALK = /\/(callback|messages|webhooks)/;
const FAULTS: Record<string, Fault> = {
  "429": { status: 429, match: TALK },
  "5xx, once": { status: 502, match: TALK },
  "5xx, past every retry": { status: 503, match: /callback|@original/, times: 12 },
  "5xx on a redelivery": { status: 500, match: /^POST \/channels/, times: 4 },
  "403": { status: 403, code: 50001, match: /^POST \/channels/ },
  "403 on an edit": { status: 403, code: 50001, match: /^PATCH/, times: 2 },
  "late reply": { status: 404, code: 10062, match: /callback/ },
  "lost request": { status: "reset", match: TALK },
  "lost answer": { status: "reset", match: TALK, when: "after" },
  "lost answer to a redelivery": { status: 504, match: /^POST \/channels/, when: "after" },
};

const random = randomFor("weather");
const folder = mkdtempSync(join(tmpdir(), "cliffhanger-soak-"));
const path = join(folder, "data", "cliffhanger.db");
const standIn = await startStandIn();
standIn.chat.setMaxListeners(games + 1);
const tables = Array.from({ length: games }, (_, index) => new Players(standIn, index, randomFor(`table ${index}`)));
const club = new Club(standIn, randomFor("club"));

const tally = { killsInPlay: 0, gatewayDrops: 0, repeats: 0 };
const errors: string[] = [];
/** How far the bot's clock has been put forward. */
let ahead = 0;
/** How long the last start took. */
let startUp = 500;

function mischief(): void {
  const roll = random(100);
  if (roll < 12) standIn.faults.failNext(oneOf(random, Object.values(FAULTS)));
  else if (roll < 20) standIn.faults.repeatNextInteraction();
}

/** Starts the bot with its clock put forward, so that a retry falls due without anybody waiting for it. */
function launchLater(milliseconds: number): ReturnType<typeof launch> {
  ahead += milliseconds;
  const clock = `const { now } = Date; Date.now = () => now() + ${ahead};`;
  const [node = "", ...main] = BUILT;
  return launch({ folder, standIn, program: [node, "--import", `data:text/javascript,${clock}`, ...main] });
}

/** Plays at a few tables at once, until the bot has been asked so many things or has had three seconds. */
async function playAWhile(): Promise<void> {
  let left = 1 + random(40);
  const dropAt = random(6) === 0 ? random(left) : -1;
  const first = random(games);
  const playing = [club, ...tables.filter((_, index) => (index + first) % games < 4)].map(async (players) => {
    while (left > 0) {
      if (--left === dropAt) {
        standIn.gateway.drop(oneOf(random, [undefined, 4000]));
        tally.gatewayDrops++;
      }
      mischief();
      const acting = players.act();
      if (left === 0) return sleep(random(12));
      await Promise.race([acting, sleep(800)]);
    }
  });
  await Promise.race([...playing, sleep(3000)]);
  left = 0;
}

async function end(bot: ReturnType<typeof launch>, signal: NodeJS.Signals): Promise<void> {
  bot.child.kill(signal);
  const { code, err } = await bot.ended;
  if (code) errors.push(`The bot ended by itself, with ${code}: ${err}`);
  errors.push(...err.split("\n").filter((line) => /"level":[56]0/.test(line)));
  if (err.includes(standIn.token)) errors.push("The log holds the token");
}

/** One life of the bot. One in twenty is cut short while it starts, and does not count as a kill in play. */
async function live(): Promise<void> {
  const launched = Date.now();
  const bot = launchLater(DOWNTIME);
  try {
    if (random(20) === 0) return await sleep(random(startUp));
    await bot.printed(/Logged in/);
    startUp = Date.now() - launched;
    if (random(2) === 0) {
      standIn.interactions.repeatLatest(6);
      tally.repeats++;
    }
    await playAWhile();
    tally.killsInPlay++;
  } finally {
    await end(bot, "SIGKILL");
    standIn.faults.clear();
  }
}

function undelivered(): number {
  const file = new Database(path, { readonly: true });
  const rows =
    file
      .prepare<[], number>("select (select count(*) from outbox) + (select count(due_at) from cards)")
      .pluck()
      .get() ?? 0;
  file.close();
  return rows;
}

/** A day later, past the longest wait between retries, the weather is fair, somebody speaks in each channel, and the league is played out. */
async function catchUp(): Promise<void> {
  const bot = launchLater(DAY);
  try {
    await bot.printed(/Logged in/);
    // On a busy machine, a few short lives may have brought no table as far as its buttons.
    for (let step = 0; step < 30 && tables.every(({ honoured }) => honoured.length === 0); step++)
      for (const players of tables) await players.act();
    for (const players of tables) await players.speak();
    for (let step = 0; step < 200 && !club.hasFinishedSeason; step++) await Promise.all([club.act(), sleep(100)]);
    for (let waited = 0; waited < 30_000 && undelivered() > 0; waited += 50) await sleep(50);
  } finally {
    await end(bot, "SIGTERM");
  }
}

/** Agreeing a challenge takes a simulation, which outlasts most lives. So the first is agreed in fair weather. */
async function agreeChallenge(): Promise<void> {
  const rivals = tables.find(({ home }) => home);
  if (!rivals) return;
  const bot = launchLater(0);
  try {
    await bot.printed(/Logged in/);
    for (let step = 0; step < 60 && rivals.channel === rivals.home; step++)
      await Promise.all([rivals.act(), sleep(500)]);
  } finally {
    await end(bot, "SIGTERM");
  }
}

const started = Date.now();
await agreeChallenge();
while (tally.killsInPlay < kills) {
  const before = tally.killsInPlay;
  await live();
  if (tally.killsInPlay > before && tally.killsInPlay % 20 === 0)
    console.log(`Seed ${seed}: ${tally.killsInPlay} kills, ${standIn.chat.all().length} messages`);
}
await catchUp();
await standIn.close();

const { faults, totals, kinds, integrity } = await audit(path, standIn, tables);
const { leagues, faults: leagueFaults } = club.audit(path);
const injected = standIn.requests.filter(({ error }) => error === "Injected").length;
console.log({
  seed,
  games,
  seconds: Math.round((Date.now() - started) / 1000),
  ...tally,
  injected,
  ...totals,
  leagues,
  integrity,
});
console.log(`Events: ${[...kinds].map(([kind, times]) => `${kind} ${times}`).join(", ")}`);

const failures = Object.entries({
  "announced but not stored": faults.lost,
  "applied twice": faults.appliedTwice,
  "stored but not announced": faults.unannounced,
  "announced twice": faults.announcedTwice,
  "wrong cards": faults.wrongCards,
  "leagues that went wrong": leagueFaults,
  "secrets in public": faults.leaked,
  "shown badly on a phone": standIn.chat.blemishes,
  "invalid requests": standIn.refused.map(({ request, error }) => `${request}: ${error}`),
  "errors in the log": errors,
  "failed checks": [
    integrity !== "ok" && "integrity",
    leagues === 0 && "no league was played",
    totals.stored < 2 * kills && "too little was played between the kills",
    totals.pressed === 0 && "no button worked",
    tables.some(({ home }) => home) && totals.challenges === 0 && "no challenge was fought",
  ].filter(Boolean),
});
for (const [name, found] of failures)
  console.log(`${name}: ${found.length}`, ...found.slice(0, 3).map((it) => `\n  ${it}`));
if (failures.some(([, found]) => found.length > 0)) {
  const messages = standIn.chat
    .all()
    .map((message) => ({ ...message, channel: message.channel.path, attachments: [] }));
  writeFileSync(join(folder, "discord.json"), JSON.stringify({ messages, requests: standIn.requests }));
  console.log(`The database, the messages and the requests are kept in ${folder}`);
  process.exitCode = 1;
} else rmSync(folder, { recursive: true });
