import type { TableEvent } from "../../records/journal.ts";
import { hashOf } from "../../records/table.ts";
import { falseClaimIn, throwsIn } from "../../rules/checks/dice-audit.ts";
import type { Throw } from "../../rules/dice/dice.ts";
import type { GameEvent } from "../../rules/state/events.ts";
import { oneLine } from "../../rules/text/names.ts";
import { refuse } from "../../rules/text/refusal.ts";
import { facesUnder } from "../core/chance.ts";
import type { FileEntry } from "./game-file.ts";

/** One secret's stretch of the game: rolls `from` up to, but not including, `to`. */
export interface Seal {
  hash: string;
  from: number;
  to: number;
  /** Its secret has been revealed, so its rolls have been made again. */
  retired: boolean;
}

export interface Verdict {
  seals: Seal[];
  /** Rolls in history that came from a file, of which this game's secrets say nothing. */
  imported: number;
}

function placeOf({ at }: FileEntry, event: TableEvent): string {
  const name = "name" in event && event.name ? `${oneLine(event.name)}, ` : "";
  return `(${name}${event.kind}, ${new Date(at).toISOString().slice(0, 16).replace("T", " ")} UTC)`;
}

/** The journal's rolls, met one by one. Each must be the next that the counter gave. */
class Audit {
  readonly seals: Seal[] = [];
  readonly #secrets: Map<string, string>;
  #next = 0;

  constructor(secrets: readonly string[]) {
    this.#secrets = new Map(secrets.map((secret) => [hashOf(secret), secret]));
  }

  /** The counter is said to stand at `count`. */
  reach(count: number, where: string): void {
    if (count > this.#next) refuse(`Roll ${this.#next} is missing, or out of its place, before ${where}.`);
    if (count < this.#next) refuse(`Roll ${count} comes a second time, or out of its place, at ${where}.`);
  }

  meet(event: TableEvent, place: string): void {
    switch (event.kind) {
      case "secret-committed":
        this.#commit(event.hash, event.from, place);
        break;
      case "secret-retired":
        this.#retire(event, place);
        break;
      case "game-started":
      case "status":
      case "seat":
      case "automatic":
      case "awaited":
      case "board":
      case "undo":
      case "whispered":
        break;
      default:
        // Only the rules' events may be left, so a new event of the table's does not compile until it is named above.
        this.#check(event, place);
    }
  }

  #check(event: GameEvent, place: string): void {
    const throws = throwsIn(event);
    for (const thrown of throws) this.#roll(thrown, place);
    const claim = falseClaimIn(event);
    if (!claim) return;
    const n = (claim.thrown ?? throws[0])?.n;
    const which = n === undefined ? "A result without dice" : `Roll ${n}`;
    refuse(`${which} ${place} gives ${claim.about} as ${claim.stated}, where it should be ${claim.due}.`);
  }

  #commit(hash: string, from: number, place: string): void {
    this.reach(from, `the new seal ${place}`);
    if (!/^[0-9a-f]{64}$/.test(hash)) refuse(`The seal before roll ${from} ${place} is not a SHA-256 hash.`);
    this.seals.push({ hash, from, to: from, retired: false });
  }

  #retire({ secret, from, to }: Extract<TableEvent, { kind: "secret-retired" }>, place: string): void {
    const seal = this.seals.at(-1);
    if (!seal || seal.retired || seal.hash !== hashOf(secret) || seal.from !== from)
      refuse(`The secret for the rolls from roll ${from} ${place} does not match the hash committed before them.`);
    this.reach(to, `the secret's retirement ${place}`);
    seal.retired = true;
  }

  #roll({ n, sides, faces }: Throw, place: string): void {
    if (n === null) refuse(`Roll ${this.#next} ${place} has no counter, so it cannot be made again.`);
    this.reach(n, `roll ${n} ${place}`);
    const seal = this.seals.at(-1);
    if (!seal || seal.retired) refuse(`Roll ${n} ${place} was made with no hash committed before it.`);
    if (faces.length === 0) refuse(`Roll ${n} ${place} has lost its dice.`);
    seal.to = ++this.#next;
    const secret = this.#secrets.get(seal.hash);
    const due = secret === undefined ? faces : facesUnder(secret, n, faces.length, sides);
    if (due.join() !== faces.join())
      refuse(`Roll ${n} ${place} shows ${faces.join(" ")}, but its secret gives ${due.join(" ")}.`);
  }
}

/** Checks a game's whole public journal, in which `rolls` handfuls were drawn. Refuses at the first fault. */
export function verifyJournal(journal: readonly FileEntry[], rolls: number): Verdict {
  const start = journal.findIndex(({ imported }) => !imported);
  if (start < 0) refuse("The journal has no entry of this game's own, so its start has been taken out.");
  // Only what comes before the game's first entry can have been imported, whatever a later entry says of itself.
  const own = journal.slice(start);
  const audit = new Audit(
    own.flatMap(({ events }) => events.flatMap((event) => (event.kind === "secret-retired" ? event.secret : []))),
  );
  for (const entry of own) for (const event of entry.events) audit.meet(event, placeOf(entry, event));
  audit.reach(rolls, "the end of the journal");
  return { seals: audit.seals, imported: throwsIn(journal.slice(0, start)).length };
}
