import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "better-sqlite3";
import { onTestFinished, vi } from "vitest";
import { runVerify } from "../../../src/cli/verify.ts";
import { type Club, openClub } from "../../play/club.ts";

/** Plays a line that is answered with a file, and gives back the file. */
export async function saved(club: Club, line: string) {
  const answer = await club.play(line);
  const [file] = club.message.attachments;
  if (!file) throw new Error(`No file came with: ${answer}`);
  return { name: file.name, bytes: file.bytes, text: file.bytes.toString(), answer };
}

/** Runs a command whose reply Discord turns away as too late, so that the outbox must deliver what it did. */
export async function replyLost(
  club: Club,
  seat: string,
  name: string,
  values: Record<string, string | number | boolean>,
) {
  club.standIn.faults.failNext({ status: 404, code: 10062, match: /callback$/ });
  const heard = new Promise((resolve) => club.service.bot.client.once("interactionCreate", resolve));
  void club.standIn.as(seat).command(name, values);
  await heard;
  await club.service.bot.settled();
}

/** Pulp Action, stopped where a thug's shot waits for Jack's reaction, and Bruno owes a saving throw. */
export async function ambush() {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp name:The Tomb map:12x12",
    "p1: /character sample name:Indiana Jack",
    "p2: /character sample name:Bruno",
    "gm: /gm spawn name:Thug count:2",
    "gm: /scene start name:The gate",
    "gm: /scene end",
    "gm: /game settings setting:gm-points value:12",
    "gm: /scene start name:The ambush",
    "gm: /gm save who:Bruno ask:true damage:1 reason:falling rocks",
    "gm: /attack character:Thug 1 target:Jack",
  );
  return club;
}

/** SuperSystem, stopped at the choice of who goes first. */
export async function duel() {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem name:The Duel map:8x8",
    "p1: /character sample name:Wildman",
    "p2: /character sample name:Doc Shock",
    "gm: /scene start",
  );
  return club;
}

/** Runs `cliffhanger verify` on the first of these files, and gives back what it printed. */
export async function verify(...files: { name: string; text: string }[]) {
  const folder = mkdtempSync(join(tmpdir(), "cliffhanger-verify-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const { name, text } of files) writeFileSync(join(folder, name), text);
  const printing = vi.spyOn(console, "log").mockImplementation(() => {});
  try {
    await runVerify(join(folder, files[0]?.name ?? "absent.json"));
    return printing.mock.calls.join("\n");
  } finally {
    printing.mockRestore();
  }
}

/** Changes the database from outside the bot. */
export function tamper(club: Club, change: (file: Database.Database) => void) {
  const file = new Database(club.databasePath);
  try {
    file.transaction(change)(file);
  } finally {
    file.close();
  }
}

/** Lengthens the only game's journal with long narrations, numbered so that each can be found. */
export function narrateAtLength(club: Club, count: number) {
  tamper(club, (file) => {
    const game = file.prepare<[], { id: string; ledger: string }>("select id, ledger from games").get();
    const ledger = JSON.parse(game?.ledger ?? "");
    const insert = file.prepare("insert into journal values (?, ?, ?, 1, null, 0, 0, 0, ?, 1)");
    for (let told = 0; told < count; told++) {
      const text = `Chapter ${told} ${"é and so on ".repeat(120)}`;
      insert.run(game?.id, ++ledger.entries, club.now(), JSON.stringify([{ kind: "narrated", text }]));
    }
    file.prepare("update games set ledger = ?").run(JSON.stringify(ledger));
  });
}
