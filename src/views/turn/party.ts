import type { SeenTable } from "../../records/table.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import { membersOf } from "../../rules/state/lookup.ts";
import { heroesOf, openChoices, PARTY_LIMITS, partyTeams } from "../../rules/state/party.ts";
import type { SavedTeam } from "../../rules/state/saved-team.ts";
import { named, namesOf } from "../../rules/text/names.ts";
import { listed } from "../../rules/text/refusal.ts";
import { viewOf } from "../games/registry.ts";
import { type Control, menuRows } from "../message/controls.ts";
import { bold, displayNames, subtext } from "../message/markdown.ts";
import type { PartyAct } from "../message/presses.ts";
import type { Reply } from "../message/reply.ts";

/* What a party is offered between an adventure's scenes, and the buttons by which friends join it. */

export function partyButton({ id }: SeenTable, label: string, act: PartyAct, style?: Control["style"]): Control {
  return { label, press: { kind: "party", gameId: id, act }, ...(style && { style }) };
}

export function nextSceneButton({ id, game }: SeenTable, choice = ""): Control {
  const after = game.bookmark?.scene ?? 0;
  const label = choice || (after === 0 ? "Begin" : game.bookmark?.last ? "The end" : "Next scene");
  return { label, style: "main", press: { kind: "next-scene", gameId: id, after, choice } };
}

/** For a friend, while there is room for one; and for whoever an adventure has gone on without. A `busy` card leaves Join to More…. */
export function joinButtons(table: SeenTable, busy = false): Control[] {
  const { game, guildId, ledger, seats } = table;
  const players = new Set(partyTeams(game).map(({ owner }) => owner));
  const open =
    !busy && !ledger.lesson && guildId !== null && (game.selfRun || ledger.spar) && players.size < PARTY_LIMITS.players;
  const missed = game.selfRun && players.size > 1 && seats.some(({ awayUntil }) => awayUntil);
  return [
    ...(open ? [partyButton(table, "Join", { kind: "join" })] : []),
    ...(missed ? [partyButton(table, "I'm back", { kind: "back" })] : []),
  ];
}

export function leaveOffButton(table: SeenTable): Control {
  const act = { kind: "leave-off", scenes: table.ledger.scenes } as const;
  return table.game.bookmark?.leisurely
    ? partyButton(table, "Move on", act, "good")
    : partyButton(table, "Give up the scene", act, "risky");
}

function gathering(table: SeenTable): { lines: string[]; controls: Control[] } {
  const { game, guildId } = table;
  const who = displayNames(table);
  const party = partyTeams(game).map(
    (team) => `👤 ${bold(listed(namesOf(membersOf(game, team))))}, played by ${who(team.owner)}`,
  );
  const advice =
    party.length === 0
      ? "Pick a hero, or bring a team of your own."
      : `Begin when ${guildId ? "everyone is here. Friends can join later, too" : "you are ready"}.`;
  const free = rulesOf(game).heroes.filter(({ name }) => !named(game.models, name));
  return {
    lines: [
      ...party,
      ...(party.length === 0 ? [subtext(free.map(({ name, knack }) => `${name} ${knack}.`).join(" "))] : []),
      advice,
    ],
    controls: [
      ...free.map(({ name: hero }) => partyButton(table, hero, { kind: "hero", hero })),
      partyButton(table, "My team…", { kind: "teams" }),
      ...joinButtons(table),
      nextSceneButton(table),
    ],
  };
}

/** With no scene under way. A GM opens the next themselves, so only their party's choices are put on a card. */
export function crossroads(table: SeenTable): { lines: string[]; controls: Control[] } {
  const { game, status } = table;
  const choices = openChoices(game).map(({ label }) => nextSceneButton(table, label));
  if (status !== "playing" || (!game.selfRun && choices.length === 0)) return { lines: [], controls: [] };
  if (!game.bookmark) return gathering(table);
  const vitals = heroesOf(game).map((hero) => `${bold(hero.name)} ${viewOf(game).vitals(game, hero)}`);
  return {
    lines: [...(game.selfRun ? vitals : []), ...(choices.length > 0 ? ["**Which way now?**"] : [])],
    controls: [...(choices.length > 0 ? choices : [nextSceneButton(table)]), ...joinButtons(table)],
  };
}

export function teamChooser(table: SeenTable, teams: readonly SavedTeam[]): Reply {
  const choices = teams.map(({ id, roster }) => ({
    ...partyButton(table, roster.name, { kind: "bring", team: id }),
    detail: listed(namesOf(roster.members), "and", 4),
  }));
  return {
    content: "Which of your teams? What it earns and finds goes back to your collection.",
    rows: menuRows("teams", "Bring…", choices),
  };
}
