import type { Owner } from "../../dice/dice.ts";
import type { Roster } from "../../roster-files/roster.ts";
import type { Game, Model, Team } from "../../state/game.ts";
import type { IntentOf } from "../../state/intents.ts";
import {
  currentTeam,
  findTeam,
  findWho,
  membersOf,
  NO_CHARACTER,
  ownerOf,
  ownModels,
  owns,
  splitList,
  teamOf,
} from "../../state/lookup.ts";
import { pieceOf } from "../../state/pieces.ts";
import type { Step } from "../../state/rule-set.ts";
import { newId, note, requireControl, requireGm } from "../../state/step.ts";
import { LIMITS } from "../../text/limits.ts";
import type { Named } from "../../text/names.ts";
import { fold, foldedNames, named, namesOf, pick, readName, unusedName } from "../../text/names.ts";
import { listed, referToGm, refuse } from "../../text/refusal.ts";

export function requireTeamControl({ by }: Step, team: Team): void {
  if (!by.gm && team.owner !== by.owner)
    referToGm(`${team.name} is not your team.`, "Its player or the GM can do this.");
}

function inScene(game: Game, team: Team): boolean {
  return membersOf(game, team).some((model) => pieceOf(game, model)?.left === false);
}

export function requireRosterOpen(step: Step, team: Team): void {
  if (!step.by.gm && inScene(step.game, team)) {
    referToGm(`${team.name} is in a scene.`, "Until it ends, only the GM can change that team.");
  }
}

export function freeTeamName(game: Game, typed: string, self?: Team): string {
  const name = readName(typed);
  const twin = named(game.teams, name);
  if (twin && twin !== self) refuse(`There is already a team called ${twin.name}. Choose another name.`);
  return name;
}

/** The cast of an adventure that runs itself is the bot's. */
export function ownerHere({ selfRun }: Game, owner: Owner): Owner {
  return selfRun && owner === "gm" ? "bot" : owner;
}

export function foundTeam(game: Game, name: string, wanted: Owner): Team {
  const owner = ownerHere(game, wanted);
  if (game.teams.length >= LIMITS.teams) refuse(`A game holds at most ${LIMITS.teams} teams. Use one that it has.`);
  const team = { id: newId(game), name, owner, side: null, leader: null, award: 0, orders: {}, benched: false };
  game.teams.push(team);
  return team;
}

function ownerFor(step: Step, wanted: Owner | null | undefined): Owner {
  if (wanted && wanted !== step.by.owner) requireGm(step, "make characters and teams for somebody else");
  return wanted ?? step.by.owner;
}

/** The team that a new character joins. A first character makes its player's team. */
export function teamFor(
  step: Step,
  wanted: { team?: string | null | undefined; owner?: Owner | null | undefined },
  suggestion: string,
): Team {
  const { game } = step;
  const owner = ownerFor(step, wanted.owner);
  const team = wanted.team ? pick(game.teams, wanted.team, "team") : currentTeam(game, owner);
  if (team) {
    requireTeamControl(step, team);
    requireRosterOpen(step, team);
    return team;
  }

  return foundTeam(game, unusedName(foldedNames(game.teams), suggestion), owner);
}

export function createTeam(step: Step, intent: IntentOf<"create-team">): void {
  const team = foundTeam(step.game, freeTeamName(step.game, intent.name), ownerFor(step, intent.owner));
  note(step, "roster", `${team.name} is founded. Its player's new characters will join it.`);
}

function isNone(typed: string): boolean {
  return ["none", "default"].includes(fold(typed));
}

/** `Jack, Molly; Rex` is two squads. Whoever is left out goes alone. */
function setSquads(step: Step, members: Model[], typed: string): void {
  for (const model of members) model.squad = fold(typed) === "default" ? null : model.name;
  if (isNone(typed)) {
    note(step, "roster", fold(typed) === "none" ? "Every member goes alone." : "Squads form in the usual way.");
    return;
  }
  const seen = new Set<Model>();
  for (const list of typed.split(";")) {
    const squad = splitList(list).map((name) => pick(members, name, "member of that team"));
    for (const model of squad) {
      if (seen.has(model)) refuse(`${model.name} is named twice. Put each member in one squad.`);
      seen.add(model);
      model.squad = squad[0]?.name ?? null;
    }
    if (squad.length > 0)
      note(step, "roster", `${listed(namesOf(squad))} ${squad.length > 1 ? "form a squad" : "goes alone"}.`);
  }
}

function transfer(step: Step, team: Team, who: string): void {
  const { game } = step;
  const models = findWho(game, who, ownModels(game, step.by));
  for (const model of models) {
    requireControl(step, model);
    const old = teamOf(game, model);
    if (old === team) continue;
    if (pieceOf(game, model)) refuse(`${model.name} is in this scene. Change its team once the scene has ended.`);
    if (old.leader === model.id) old.leader = null;
    Object.assign(model, { team: team.id, squad: null, favourite: model.favourite && old.owner === team.owner });
    if (old.owner !== team.owner) step.rules.bill(step, model, null, model.sheet);
  }
  note(step, "roster", `${listed(namesOf(models))} now ${models.length > 1 ? "belong" : "belongs"} to ${team.name}.`);
}

function handOver(step: Step, team: Team, owner: Owner): void {
  if (typeof owner === "string") requireGm(step, "hand a team to the bot or to the cast");
  const { game } = step;
  const giver = team.owner;
  const side = sideName(step, team);
  team.owner = owner;
  // A hero whom the bot takes over is a hero still.
  if (owner === "bot" && typeof giver === "number" && sideName(step, team) !== side) team.side = side;
  team.benched = false;
  // Points travel with a team, so between players both must stay within budget. The GM may overrule that.
  for (const player of step.by.gm || giver === owner ? [] : [owner, giver]) {
    const model = game.models.find((other) => ownerOf(game, other) === player);
    if (model) step.rules.bill(step, model, null, model.sheet);
  }
  for (const model of membersOf(game, team)) model.favourite = false;
  const who = owner === "bot" ? "the bot" : owner === "gm" ? "the GM" : null;
  note(step, "roster", `${team.name} ${who ? `is now played by ${who}` : "changes hands"}.`);
}

export function editTeam(step: Step, intent: IntentOf<"edit-team">): void {
  const { game } = step;
  const { name, leader, squads, side, members, owner } = intent;
  const team = findTeam(game, step.by, intent.team);
  requireTeamControl(step, team);
  if (leader || squads || side || members) requireRosterOpen(step, team);
  else if (!name && !owner) refuse("Say what to change: name, leader, squads, side, members or owner.");

  if (name) {
    const old = team.name;
    team.name = freeTeamName(game, name, team);
    for (const model of game.models) if (model.side === old) model.side = team.name;
    step.events.push({ kind: "renamed", was: old, name: team.name });
  }
  if (members) transfer(step, team, members);
  if (leader) {
    const model = isNone(leader) ? null : pick(membersOf(game, team), leader, `member of ${team.name}`);
    team.leader = model?.id ?? null;
    note(step, "roster", model ? `${model.name} leads ${team.name}.` : `${team.name} names no leader.`);
  }
  if (squads) setSquads(step, membersOf(game, team), squads);
  if (side) {
    team.side = isNone(side) ? null : readName(side);
    const when = inScene(game, team) ? " from the next scene on" : "";
    note(step, "roster", `${team.name} ${team.side ? `is on the side of ${team.side}` : "names no side"}${when}.`);
  }
  if (owner) handOver(step, team, owner);
}

/** Orders for `who`, or for every model that their giver has or will have. */
export function giveOrders(step: Step, { who, orders }: IntentOf<"orders">): void {
  const { game, by } = step;
  const given = Object.entries(orders).filter(([, order]) => order);
  if (given.length === 0) refuse("Say which order to give: react, saves, luck or initiative.");
  const holders = who ? findWho(game, who, ownModels(game, by)) : game.teams.filter((team) => owns(by, team.owner));
  if (holders.length === 0) refuse(NO_CHARACTER);
  for (const holder of holders) {
    if ("team" in holder) requireControl(step, holder);
    else {
      for (const model of membersOf(game, holder)) {
        model.orders = Object.fromEntries(
          Object.entries(model.orders).filter(([topic]) => !given.some(([t]) => t === topic)),
        );
      }
    }
    holder.orders = { ...holder.orders, ...Object.fromEntries(given) };
  }
  const words = given.map(([topic, order]) => `${topic}: ${order}`).join(", ");
  note(step, "table", `Standing orders for ${listed(namesOf(holders))}: ${words}.`);
}

/** The one place where sides are decided. A team that names another team as its side is on that team's side. */
export function sideName({ game, rules }: Pick<Step, "game" | "rules">, team: Team): string {
  const namesake = team.side === null ? team : named(game.teams, team.side);
  return namesake?.side === null ? rules.sideOf(game, namesake) : (team.side ?? team.name);
}

/** A team as a document, with the record that it arrived with. */
export function rosterOf(game: Game, team: Team): Roster<unknown> & Named {
  const members = membersOf(game, team).map(({ id, name, sheet, squad, portrait, brought }) => ({
    name,
    sheet,
    squad,
    portrait,
    leader: team.leader === id,
    career: brought,
  }));
  return { name: team.name, members, results: team.brought, exploits: team.exploits, cast: team.owner === "gm" };
}
