import { LIMITS } from "../text/limits.ts";
import { fold, readName } from "../text/names.ts";
import { attempt, quoted, Refusal, refuse } from "../text/refusal.ts";
import type { Career, Exploit, Results } from "./career.ts";
import type { SheetFormat } from "./sheet-format.ts";
import { tickOf } from "./sheet-format.ts";

export interface Member<Sheet> {
  name: string;
  sheet: Sheet;
  leader: boolean;
  squad: string | null;
  /** An https URL. */
  portrait: string | null;
  career?: Career | undefined;
}

/** A team as it travels. A file holds its sheets alone; a copy or a collection has its record too. */
export interface Roster<Sheet> {
  name: string | null;
  members: Member<Sheet>[];
  /** What the reader had to guess, for whoever imports it. */
  remarks?: string[];
  results?: Results | undefined;
  exploits?: Exploit[] | undefined;
  /** It was a GM's cast. */
  cast?: boolean | undefined;
}

/** A model as a file gives it, before anything is checked. */
export interface Listing<Sheet> {
  line: number;
  fields: Partial<Record<"team" | "name" | "leader" | "squad" | "portrait", string>>;
  /** The headings of the cells that its stats are in. */
  headings?: string[];
  readSheet(): Sheet;
}

const LONGEST_URL = 2048;
const MOST_REMARKS = 12;

/** Gives any refusal the place in the file that caused it. */
function at<T>(place: string, read: () => T): T {
  const result = attempt(read);
  return result instanceof Refusal ? refuse(`${place}: ${result.message}`) : result;
}

export function checkCount(models: number, line: number): void {
  if (models > LIMITS.models) refuse(`Line ${line}: A game holds at most ${LIMITS.models} models. Split the roster.`);
}

/** The whole roster, or a refusal that names the first line at fault. */
export function checkedRoster<Sheet>(listings: readonly Listing<Sheet>[], format: SheetFormat<Sheet>): Roster<Sheet> {
  if (listings.length === 0)
    refuse(
      "The file lists no models. Begin each with a line like Name: Doc Shock, or give a spreadsheet a Name column.",
    );
  const roster: Roster<Sheet> = { name: null, members: [] };
  const lines = new Map<string, number>();
  for (const listing of listings) {
    const { line, fields } = listing;
    const name = at(`Line ${line}`, () => readName(fields.name ?? ""));
    at(`Line ${line}, ${quoted(name)}`, () => {
      const earlier = lines.get(fold(name));
      if (earlier !== undefined) refuse(`That name is already on line ${earlier}. Give each model its own.`);
      lines.set(fold(name), line);
      const team = fields.team ? at("Its team", () => readName(fields.team ?? "")) : null;
      if (team && roster.name && fold(team) !== fold(roster.name))
        refuse(
          `A roster holds one team, but this has ${quoted(roster.name)} and ${quoted(team)}. Give each its own file.`,
        );
      roster.name ??= team;
      const member = memberOf(name, listing);
      const leader = member.leader && roster.members.find((other) => other.leader);
      if (leader) refuse(`A team has one leader, and ${quoted(leader.name)} is marked already. Mark only one.`);
      roster.members.push(member);
    });
  }
  const remarks = remarksOn(listings, roster, format);
  return remarks.length > 0 ? { ...roster, remarks } : roster;
}

/** A column such as Age cannot be told from a skill or a power, so it is taken as one, and that is said. */
function remarksOn<Sheet>(
  listings: readonly Listing<Sheet>[],
  { members }: Roster<Sheet>,
  { columns }: SheetFormat<Sheet>,
): string[] {
  const sheets = members.map(({ sheet }) => sheet);
  const remarks = [...new Set(listings.flatMap(({ headings = [] }) => headings))].flatMap((heading) => {
    const became = !columns.knows(heading) && columns.became?.(heading, sheets);
    return became ? `The column ${quoted(heading)} became ${became}.` : [];
  });
  const rest = remarks.splice(MOST_REMARKS).length;
  return rest > 0 ? [...remarks, `So did ${rest} more.`] : remarks;
}

function memberOf<Sheet>(name: string, listing: Listing<Sheet>): Member<Sheet> {
  const { leader = "", squad, portrait } = listing.fields;
  return {
    name,
    sheet: listing.readSheet(),
    leader:
      fold(leader) === "leader" || (tickOf(leader) ?? refuse(`Leader cannot be ${quoted(leader)}. Write yes or no.`)),
    squad: squad ? at("Its squad", () => readName(squad)) : null,
    portrait: portrait ? checkedPortrait(portrait) : null,
  };
}

function checkedPortrait(url: string): string {
  if (url.length > LONGEST_URL)
    refuse(`A portrait's address holds at most ${LONGEST_URL} characters. Use a shorter one.`);
  if (!/^https:\/\/[^\s\p{Cc}]+$/iu.test(url) || !URL.canParse(url))
    refuse(`The portrait ${quoted(url)} is not a web address. Give one that begins with https://, or leave it out.`);
  return url;
}
