import { pointsEarned } from "../../roster-files/career.ts";
import type { Member } from "../../roster-files/roster.ts";
import type { Game, Team } from "../../state/game.ts";
import type { IntentOf } from "../../state/intents.ts";
import { membersOf, splitList } from "../../state/lookup.ts";
import type { Step } from "../../state/rule-set.ts";
import { note, requireGm } from "../../state/step.ts";
import { fold, foldedNames, namesOf, pick, readName, rollCall, unusedName } from "../../text/names.ts";
import { listed, Refusal, refuse } from "../../text/refusal.ts";
import { CAST, enlist, readPortrait } from "./characters.ts";
import { foundTeam, freeTeamName, teamFor } from "./teams.ts";

type Arrival = IntentOf<"import-team">;

/** A roster was refused only because names are taken, so `rename: "auto"` would let it in. */
export class NameClash extends Refusal {}

/** `Wildman = Feral, Zoya = Dawn`. With a single clash, the new name alone will do. */
function readRenames(
  typed: string,
  members: readonly Member<unknown>[],
  twins: readonly Member<unknown>[],
): Map<Member<unknown>, string> {
  return new Map(
    splitList(typed).map((part) => {
      const [, old, name = part] = /^(.+?)=(.*)$/.exec(part) ?? [];
      const member = old ? pick(members, old, "member of that team") : twins.length === 1 && twins[0];
      return [
        member || refuse("Say who is to be renamed, such as rename:Wildman=Feral. Or give rename:auto."),
        readName(name),
      ];
    }),
  );
}

/** The new name of each member who needs one, or is given one. */
function renamesFor(game: Game, { roster: { members }, rename }: Arrival): Map<Member<unknown>, string> {
  const here = foldedNames(game.models);
  const twins = members.filter(({ name }) => here.has(fold(name)));
  const auto = fold(rename ?? "") === "auto";
  const renames = readRenames(auto ? "" : (rename ?? ""), members, twins);
  const unsettled = twins.filter((twin) => !renames.has(twin));
  const taken = new Set([...here, ...foldedNames(members), ...[...renames.values()].map(fold)]);
  for (const twin of unsettled) {
    const name = unusedName(taken, twin.name);
    taken.add(fold(name));
    renames.set(twin, name);
  }
  const [first] = unsettled;
  if (auto || !first) return renames;
  const offered = listed(unsettled.map((twin) => renames.get(twin) ?? ""));
  throw new NameClash(
    `There is already a character called ${listed(namesOf(unsettled))}, so nothing was added. Add rename:auto to bring ${unsettled.length > 1 ? "them" : "it"} as ${offered}; or choose, with rename:${first.name}=Another name.`,
  );
}

/** A file does not say whose it was, so a GM's is taken for a cast by its name, or by its Extras. */
function isCast({ by, rules }: Step, { roster, cast }: Arrival): boolean {
  const isExtra = ({ sheet }: Member<unknown>): boolean =>
    rules.sheets.columns.write(sheet).some(({ value }) => fold(value) === rules.castRank);
  return cast ?? (by.gm && (roster.cast ?? (fold(roster.name ?? "") === fold(CAST) || roster.members.some(isExtra))));
}

function teamToJoin(step: Step, intent: Arrival): Team {
  const { game, by } = step;
  const { roster, as, team } = intent;
  if (intent.cast) requireGm(step, "add to the cast");
  const owner = isCast(step, intent) ? "gm" : by.owner;
  if (as && team) refuse("Give team to add to one that is here, or as to found a new one, not both.");
  if (as) return foundTeam(game, freeTeamName(game, as), owner);
  return teamFor(step, { team, owner }, roster.name ?? `Team ${roster.members[0]?.name ?? ""}`);
}

function tellCopy(step: Step, { roster, losses, from }: Arrival, team: Team, whole: boolean): void {
  if (!from) return;
  const { members, results } = roster;
  const led = members.some(({ leader }) => leader);
  const ofTeam = [led && "its leader", results && "the team's record"];
  const brought = [
    "the sheets",
    losses?.some(({ wounds }) => wounds > 0) && "wounds",
    losses?.some(({ luckLost }) => luckLost > 0) && "lost Luck",
    members.some(({ career }) => career) && "each model's record",
    ...(whole ? ofTeam : []),
  ].flatMap((part) => part || []);
  const left = [...from.left, ...(whole ? [] : ofTeam)].flatMap((part) => part || []);
  const merged = whole ? "" : ` They join ${team.name}; the as option makes a copy a team of its own.`;
  note(
    step,
    "roster",
    `Brought from ${from.name}: ${listed(brought)}. Left behind: ${listed(left) || "nothing"}.${merged}`,
  );
}

/** Adds a whole roster, from a file, a collection or another channel. One bad member refuses them all. */
export function importTeam(step: Step, intent: Arrival): void {
  const { game, rules } = step;
  const { members, remarks, results } = intent.roster;
  const guesses = remarks ? [...remarks, "A column headed Notes is passed over."] : [];
  const renames = renamesFor(game, intent);
  const team = teamToJoin(step, intent);
  const fresh = membersOf(game, team).length === 0;
  if (fresh && results) team.brought = results;
  if (fresh && intent.roster.exploits) team.exploits = intent.roster.exploits;
  // No GM is there to award them again.
  if (fresh && game.selfRun) team.award = pointsEarned(team.exploits);
  const models = members.map((member, index) => {
    const terms = { losses: intent.losses?.[index], onCredit: true };
    const [model] = enlist(step, team, renames.get(member) ?? member.name, member.sheet, terms);
    model.squad = member.squad;
    model.portrait = member.portrait && readPortrait(member.portrait);
    if (member.career) model.brought = member.career;
    if (member.leader && fresh) team.leader = model.id;
    return model;
  });
  for (const names of rollCall(models)) note(step, "roster", `${team.name} gains ${names}.`);
  if (renames.size > 0)
    note(step, "roster", `Renamed here: ${listed([...renames].map(([{ name }, to]) => `${name} as ${to}`))}.`);
  tellCopy(step, intent, team, fresh);
  if (remarks) note(step, "roster", `${guesses.join(" ")} /game undo takes the import back.`);
  rules.settleCredit?.(step, team, models);
}
