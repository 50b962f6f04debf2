import { openField } from "../battlefield/field.ts";
import { readMap } from "../battlefield/map-text.ts";
import { seededDice } from "../dice/dice.ts";
import { readPlans } from "../plans/plans.ts";
import { readThen } from "../play/events/words.ts";
import { aimed } from "../referee/firing.ts";
import { apply, perform, stepOn } from "../referee/referee.ts";
import { newGame } from "../referee/registry.ts";
import type { Deed } from "../state/deeds.ts";
import { deedsOf, takesAway } from "../state/deeds.ts";
import type { Game } from "../state/game.ts";
import { copyOf } from "../state/game.ts";
import { findWho } from "../state/lookup.ts";
import type { Actor } from "../state/rule-set.ts";
import type { SceneEvent } from "../state/scene-events.ts";
import { fits } from "../text/limits.ts";
import type { Named } from "../text/names.ts";
import { fold, named } from "../text/names.ts";
import { attempt, Refusal } from "../text/refusal.ts";
import { type AdventureFault, faultInLinks } from "./branches.ts";
import type { Adventure, AdventureScene } from "./format.ts";
import { ADVENTURE_LIMITS } from "./format.ts";
import { cuesOf } from "./opening.ts";
import { usesMap } from "./scenery.ts";
import { partyCues, staging } from "./staging.ts";

const DIRECTOR: Actor = { owner: "gm", gm: true };

/** A quiet table, with a stand-in for each player. The first has the adventure's own party, if there is one. */
function tableFor(adventure: Adventure, players: number, mapped: boolean): Game {
  const step = stepOn(newGame(adventure.rules, mapped ? openField(8, 8) : null), DIRECTOR, seededDice(1));
  const sample = step.rules.sheets.samples[0]?.name ?? "";
  for (let owner = 1; owner <= players; owner++)
    if (owner === 1 && adventure.party)
      perform(
        step,
        partyCues(adventure, owner).map(({ intent }) => intent),
      );
    else
      perform({ ...step, by: { owner, gm: false } }, [{ kind: "sample", sample, as: `Stand-in for player ${owner}` }]);
  return step.game;
}

function faultInStaging(game: Game, adventure: Adventure, scene: AdventureScene): AdventureFault | undefined {
  const place = ["scenes", adventure.scenes.indexOf(scene)];
  const opening = attempt(() => staging(game, adventure, scene));
  if (opening instanceof Refusal) return { path: place, cause: opening.message };
  const step = stepOn(game, DIRECTOR, seededDice(1));
  const events: SceneEvent[] = [];
  for (const { from = [], intent } of cuesOf(game, opening)) {
    // No event fires in a rehearsal: each is taken out as it is added, and tried afterwards.
    const refusal = attempt(() => (intent.kind === "event" ? apply(step, intent) : perform(step, [intent])));
    events.push(...(game.events?.splice(0) ?? []));
    if (refusal instanceof Refusal)
      return { path: from[0] === "weapons" ? from : [...place, ...from], cause: refusal.message };
  }
  const fault = faultInEvents(game, events);
  return fault && { ...fault, path: [...place, ...fault.path] };
}

/** Tries each event's deeds on a copy of the scene as it opens, with whoever the others would spawn. Or `only` one's. */
export function faultInEvents(game: Game, events: readonly SceneEvent[], only?: number): AdventureFault | undefined {
  for (const [index, deeds] of events.map(deedsOf).entries()) {
    if ((only ?? index) !== index) continue;
    const step = stepOn(copyOf(game), DIRECTOR, seededDice(1));
    const give = (deed: Deed): unknown => attempt(() => apply(step, aimed(step.game, deed, undefined)));
    const others = events.flatMap((each) => (each.deeds === deeds ? [] : deedsOf(each)));
    for (const deed of others) if (deed.kind === "spawn") give(deed);
    for (const [at, deed] of deeds.entries()) {
      // Whom it names may have come out of hiding by then, and the party may have what it takes away.
      if (deed.kind === "plan") give({ kind: "reveal", who: String(deed.who) });
      const refusal = deed.kind === "grant" && takesAway(deed) ? null : (give(deed) ?? planned(step.game, deed));
      if (refusal instanceof Refusal) return { path: ["events", index, "then", at], cause: refusal.message };
      if (!step.game.scene) break;
    }
  }
  return undefined;
}

function planned(game: Game, deed: Deed): unknown {
  return deed.kind === "plan" && attempt(() => readPlans(game, findWho(game, deed.who), deed.plan, "never"));
}

/** The table as a scene opens, with stand-ins for two players. */
export function sceneStaged(adventure: Adventure, scene: AdventureScene): Game {
  const game = tableFor(adventure, 2, true);
  faultInStaging(game, adventure, scene);
  return game;
}

/** What staging would pass over in silence, or blame on the wrong part. */
function faultInText(adventure: Adventure, scene: AdventureScene): AdventureFault | undefined {
  const { map, cast, things, teams = [] } = scene;
  for (const key of ["opening", "notes"] as const)
    if (!fits(scene[key].join(""), ADVENTURE_LIMITS[key]))
      return { path: [key], cause: `This holds at most ${ADVENTURE_LIMITS[key]} characters. Shorten it.` };
  if (cast.length > ADVENTURE_LIMITS.parts)
    return {
      path: ["cast"],
      cause: `A scene has at most ${ADVENTURE_LIMITS.parts} parts. A crowd that is numbered from 1 is one part.`,
    };
  const set = things.length + scene.goals.length > 0 || scene.heroes || cast.some(({ at, range }) => at ?? range);
  if (set && !map) return { path: [], cause: "Things, goals and places need a map. Give it one, or the word none." };
  if (scene.picture && !Array.isArray(map))
    return {
      path: ["picture"],
      cause: "A picture lies under a map's grid. Give the scene a map, or make it a handout.",
    };
  const field = Array.isArray(map) && attempt(() => readMap(map.join("\n"), scene.name));
  if (field instanceof Refusal) return { path: ["map"], cause: `Within the map: ${field.message}` };
  const empty = teams.findIndex(({ name }) => !cast.some(({ team = adventure.team }) => fold(team) === fold(name)));
  if (empty >= 0)
    return {
      path: ["teams", empty],
      cause: "None of this scene's cast is in that team. Give a part its name as team.",
    };
  const twoKeys = things.findIndex(({ key, sheetKey }) => key && sheetKey);
  if (twoKeys >= 0) return { path: ["things", twoKeys], cause: "A door has one key. Take out key or sheetKey." };
  const handouts = (scene.handouts ?? []).map(({ title }) => ({ name: title }));
  const blank = handouts.findIndex(({ name }) => fold(name) === "");
  if (blank >= 0) return { path: ["handouts", blank], cause: "A handout needs a title. Give it one." };
  for (const [key, entries] of Object.entries({ cast, things, teams, handouts })) {
    const twin = entries.findIndex(({ name }, index) => named<Named>(entries.slice(0, index), name));
    if (twin >= 0) return { path: [key, twin], cause: "That name is given twice. Choose another." };
  }
  for (const [key, entries] of Object.entries({ cast, things })) {
    const lost = entries.findIndex(
      ({ at, range }) => at && range === undefined && !named(cast, at.replace(/ \d+$/, "")) && !named(cast, at),
    );
    if (map === "none" && lost >= 0) return { path: [key, lost], cause: "With no map, give a range in place of at." };
  }
  return undefined;
}

function faultInDeeds({ events = [], handouts, cast }: AdventureScene): AdventureFault | undefined {
  const parts = cast.map(({ name }) => ({ name }));
  for (const [index, { then }] of events.entries())
    for (const [at, words] of then.entries()) {
      const deed = attempt(() => readThen(words, { handouts, parts }));
      if (deed instanceof Refusal) return { path: ["events", index, "then", at], cause: deed.message };
    }
  return undefined;
}

function faultInParty(adventure: Adventure): AdventureFault | undefined {
  if (!adventure.party) return undefined;
  const step = stepOn(tableFor(adventure, 0, true), DIRECTOR, seededDice(1));
  for (const { from = ["party"], intent } of partyCues(adventure, 1)) {
    const refusal = attempt(() => perform(step, [intent]));
    if (refusal instanceof Refusal) return { path: from, cause: refusal.message };
  }
  return undefined;
}

/** Stages every scene at an empty table, for one player and for each crowd, and without its map too if it offers that. Or `only` one. */
export function rehearse(adventure: Adventure, only?: AdventureScene): AdventureFault | undefined {
  if (adventure.scenes.length > ADVENTURE_LIMITS.scenes)
    return {
      path: ["scenes"],
      cause: `An adventure has at most ${ADVENTURE_LIMITS.scenes} scenes. Split it into two adventures.`,
    };
  const misfit = faultInParty(adventure);
  if (misfit) return misfit;
  for (const [index, scene] of adventure.scenes.entries()) {
    const flaw = faultInText(adventure, scene) ?? faultInDeeds(scene) ?? faultInLinks(adventure, scene);
    if (flaw) return { ...flaw, path: ["scenes", index, ...flaw.path] };
    if (only && scene !== only) continue;
    // With no cast in the open, the players may be each other's foes.
    const fewest = scene.turns === false || scene.cast.some(({ hidden }) => !hidden) ? 1 : 2;
    const most = Math.min(8, Math.max(fewest, ...scene.cast.map(({ counts = [] }) => counts.length)));
    const mapless = Array.isArray(scene.map) && !usesMap(false, scene);
    for (const players of new Set([fewest, most])) {
      for (const mapped of mapless ? [true, false] : [true]) {
        const fault = faultInStaging(tableFor(adventure, players, mapped), adventure, scene);
        if (fault) return mapped ? fault : { ...fault, cause: `At a table with no map: ${fault.cause}` };
      }
    }
  }
  return undefined;
}
