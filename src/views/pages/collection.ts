import type { SavedCharacter } from "../../rules/collections/collection.ts";
import { COLLECTOR, gameOf, NO_SHEETS, savedCharacters } from "../../rules/collections/collection.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import { seenBy } from "../../rules/referee/seen.ts";
import type { GameEvent } from "../../rules/state/events.ts";
import { findModel } from "../../rules/state/lookup.ts";
import type { SavedTeam } from "../../rules/state/saved-team.ts";
import { LIMITS } from "../../rules/text/limits.ts";
import { namesOf } from "../../rules/text/names.ts";
import { refuse } from "../../rules/text/refusal.ts";
import { viewOf } from "../games/registry.ts";
import { bold, plain, subtext } from "../message/markdown.ts";
import type { Listing } from "../message/paging.ts";
import { passagesOf } from "../message/paging.ts";
import type { Panel, Reply } from "../message/reply.ts";
import { nameList } from "../message/telling.ts";
import { storyPanel } from "../story/story.ts";

const ABOUT = subtext(
  "This is your own collection. `/roll` reads it anywhere, and `/team copy` brings a team into a game.",
);

export function revisedReply(events: readonly GameEvent[]): Reply {
  const panel = storyPanel(events, () => "");
  return { panels: [{ ...panel, lines: [...panel.lines, ABOUT] }] };
}

export function savedSheetPanel({ team, member }: SavedCharacter): Panel {
  const game = seenBy(gameOf(team.rules, [team]), COLLECTOR);
  const model = findModel(game, member.name);
  const view = viewOf(game);
  const whose = subtext(`${plain(team.roster.name)}, a saved team for ${rulesOf(game).title}`);
  return { speaker: model, lines: [view.vitals(game, model), ...view.sheet(game, model), whose] };
}

export function savedTeamListing(team: SavedTeam): Listing {
  const game = seenBy(gameOf(team.rules, [team]), COLLECTOR);
  const view = viewOf(game);
  const members = game.models.map((model) => ({
    lines: [`${bold(model.name)} ${view.vitals(game, model)}`, subtext(view.summary(game, model))],
  }));
  const { name } = team.roster;
  return {
    title: plain(name),
    about: name,
    passages: [...passagesOf([`A saved team for ${rulesOf(game).title}`, ""]), ...members],
  };
}

export function savedTeamLines(teams: readonly SavedTeam[]): string[] {
  return teams.map(
    (team) => `${bold(team.roster.name)} (${rulesOf(team).title}): ${nameList(namesOf(team.roster.members), 8)}`,
  );
}

export function collectionListing(teams: readonly SavedTeam[]): Listing {
  if (teams.length === 0) refuse(NO_SHEETS);
  const room = `${teams.length} of ${LIMITS.savedTeams} teams, and ${savedCharacters(teams).length} of ${LIMITS.models} characters.`;
  return { title: "Your collection", passages: passagesOf([...savedTeamLines(teams), subtext(room), ABOUT]) };
}
